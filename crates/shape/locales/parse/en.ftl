too-long = a shape can be at most { $limit } bytes long
too-deep = repeats, arrays and words can be nested at most { $limit } deep
long-expression = an expression can have at most { $limit } operands

expected-symbol = expected '{ $symbol }' here
expected-value = expected a value's name, 'repeat' or 'one of' here
value-example = a value is written like { $name }: 1..100
word-example = a word needs a limit on its length, as in [a-z]{"{"}1..100{"}"}
times-sign = to multiply, write *, as in n*(n-1)/2
names-need-commas = values on one line have commas between them, as in { $name }, { $next }: 1..100
repeat-example = write repeat n for a count that the input states, and repeat 1..100 for one that it does not
plain-dash = for a plain -, write \- or put it last
no-escapes = write ; for a line break
functions = a bound can use min, max and len; put anything else in a condition after the values, as in where sum(a) >= k
expected-line-end = expected a comma, a semicolon or the end of the line here
expected-number = expected a whole number or the name of an earlier value here
expected-constant = this must be a fixed number
expected-word = expected a word here; put it in quotes if it is a number or a symbol
expected-graph = expected 'strings', 'tree', 'dag' or 'graph' here, perhaps after 'simple', 'connected', 'directed', 'ordered' or 'rooted'; a binary tree or a linked list is an array, as in root[n]: 1..9 as binary tree

stray-brace = this brace closes nothing
unclosed-brace = this brace is never closed
bad-quotes = quotes must hold one word, with no spaces, and be closed
bad-alphabet = brackets must list ASCII characters, as in [a-z] or [.#], and be closed
bad-count = a count must be from 0 to { $limit }
bad-edges = a graph's repeat must start with two numbers in the same range, as in u: 1..n, v: 1..n
bad-root = only a tree can be rooted, and not one that is ordered; for parents below their children, write parent[i in 2..n]: 1..i-1
dash-range = a range is written with two dots, as in 1..100; to subtract, put this in parentheses
thousands = a comma separates values; write a large number as 100000, 100_000 or 10^5
overflow = this does not fit in 64 bits, or divides by zero
empty-range = no value is allowed here

unknown-name = no earlier value is named '{ $name }'
name-taken = an earlier value is already named '{ $name }'
not-a-number = '{ $name }' is not a single whole number, so it cannot be used in arithmetic
not-a-word = '{ $name }' is not a single word, so it has no length

repeat-alone = a repeat must start its own line
grid-alone = a grid must have its line to itself
needs-many = this rule needs several values: an array, or a value in a repeat
needs-steady-range = to be distinct or sorted across a repeat, a value needs the same range in every round
rule-for-numbers = this rule works only on numbers
rule-for-whole-numbers = this rule works only on whole numbers
rule-for-numbers-and-words = this rule works only on numbers, and on words such as [a-z]{"{"}1..9{"}"}
rule-for-grids = this rule works only on a grid of letters, as in grid[h][w]: [.#] once [SE]
all-once = the grid needs another letter for its other cells
forms-example = each form has its own line, or a semicolon after it: one of {"{"} push x: 1..9; pop {"}"}
rule-in-form = a single value in 'one of' cannot be distinct or sorted
unclear-form = each form must start with a fixed word or number that no other form starts with
stated-count = for a count that the input states, write repeat n, or repeat i in 1..n; a range is for one that it does not state, and has fixed bounds
unclear-end = it is not clear where this repeat ends: it must come last, or before a fixed line such as 0, 0, and each round must start with a single value that differs from that line's first
brackets-for-numbers = { $text } is a set of characters; write numbers without brackets, as in 1..1000 or 0 | 1, and characters without commas, as in [01]
commas-for-choice = a comma starts the next value; write a range as 1..1000, and a choice as -1 | 0 | 1
numbers-need-commas = { $text } is a subtraction; write fixed numbers with commas, as in -1, -1
hidden-space = a word in quotes holds an invisible space, so no input can match it; type the word again
distinct-columns = this makes each of these names distinct by itself; for rounds that differ as a whole, such as cells, write repeat k {"{"} r, c: 1..n {"}"} distinct
times-name = to multiply, write { $factor }*{ $name }
quote-symbols = put a word with a symbol in quotes, as in "{ $word }"
line-alone = text with spaces, or a list, must have its line to itself
bad-list = after an array, 'as' takes an example of how it is written, such as "[1,2,3]"; the separator must not occur in a value

not-a-condition = a condition must compare something, as in where n % 2 == 0
many-values = '{ $name }' is many values; use one of them, as in { $name }[1], or all, as in sum({ $name })
needs-series = this needs many values, all of one length: an array, a word, or a value from a repeat that has ended
bad-place = an array or a word takes one place in brackets and a grid two, each a single number
unknown-word = the value before this can never be '{ $word }'
condition-functions = the functions are sum(a), count(a, 9), count(a > 9), distinct(a), min, max, gcd, abs and len
other-words = two values can be compared only if both are numbers or letters, or both have the same words in the same order
name-twice = several earlier values are named '{ $name }'; give each its own name
expected-linked = after an array, write as linked list, as binary tree, or an example of its text: as "[1,2,3]"; a tree may also be search, complete, full or perfect
linked-array = this marks an array of nodes, as in n: 0..100; root[n]: 1..9 as binary tree; for several, put it in a repeat
tree-values = a tree holds numbers or plain words, and a search tree numbers that rise from left to right; its nulls come by themselves
