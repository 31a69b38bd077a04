import os
T = eval(os.environ.get("T", "{}"))
