# This file also marks the root: nothing outside its folder is read.
flavor: mixed
