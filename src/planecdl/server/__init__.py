"""The HTTP solver and its page. Worker processes import this package too, so it imports nothing itself."""
