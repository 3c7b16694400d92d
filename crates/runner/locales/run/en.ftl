bad-access = segmentation fault (a bad index or pointer, or endless recursion)
arithmetic-fault = arithmetic fault (usually a division or remainder by zero)
aborted = aborted (a failed check or an uncaught exception)
trapped = illegal instruction (often a function that ends without returning its value)
signal = killed by signal { $number }
exit-code = exit code { $code }

local-file = The program opens the local file { $name }, which the judge does not have. Read standard input and write standard output.
library-assertion = This crash comes from a check that turnwise turns on (_GLIBCXX_ASSERTIONS): a container was used out of range or while empty. The judge may not crash here, but what the program does there is left to chance.
recursion-limit = The recursion passed Python's limit. If it is meant to go this deep, call sys.setrecursionlimit; if not, it never ends.
endless-recursion = The stack overflowed although it is large here, so the recursion probably never ends.
