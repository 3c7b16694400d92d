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
functions = a bound can use min, max, len, sum, count, distinct, gcd and abs, and one value of an array, as in a[i]
expected-line-end = expected a comma, a semicolon or the end of the line here
expected-number = expected a whole number or the name of an earlier value here
expected-constant = this must be a fixed number
expected-word = expected a word here; put it in quotes if it is a number or a symbol
expected-graph = expected 'strings', 'tree', 'dag' or 'graph' here, perhaps after 'simple', 'connected', 'directed', 'ordered' or 'rooted'; a binary tree or a linked list is an array, as in root[n]: 1..9 as binary tree

stray-brace = this brace closes nothing
unclosed-brace = this brace is never closed
bad-quotes = quotes must be closed, and a fixed word that has no name cannot be empty or have spaces
bad-alphabet = brackets must list visible characters, at most { $limit }, as in [a-z], [가-힣] or [.#], and be closed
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
not-a-word = '{ $name }' is not a word of letters or an array, so it has no length

repeat-alone = a repeat must start its own line
grid-alone = a grid must have its line to itself
needs-many = this rule needs several values: an array, or a value in a repeat
needs-steady-range = to be distinct or sorted across a repeat, a value needs the same range in every round
rule-for-numbers = this rule works only on numbers, times and words such as [a-z]{"{"}1..9{"}"}; in a string of parts, put it on a part, and for values in the order of a list write subsequence of a
rule-for-whole-numbers = this rule works only on whole numbers
rule-for-numbers-and-words = this rule cannot stand here; it follows numbers, words, a string of parts, drawn values or a repeat
rule-for-grids = this rule works only on a grid of letters, as in grid[h][w]: [.#] once [SE], and on drawn values, as in b[m]: a once
all-once = the grid needs another letter for its other cells
forms-example = each form has its own line, or a semicolon after it: one of {"{"} push x: 1..9; pop {"}"}
rule-in-form = in 'one of', a single word cannot be sorted, and a string of parts cannot be distinct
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
unknown-word = the value beside this can never be '{ $word }'
condition-functions = the functions are sum(a), count(a, 9), count(a > 9), count(push), distinct(a), all(a > 0), any(a > 0), disjoint(a, b), previous(x), letters(s), words(s), min, max, gcd, abs, len, year, month and day
other-words = a word can be compared only with another word, and not with a number or one letter of a word
name-twice = several earlier values are named '{ $name }'; give each its own name
expected-linked = after an array, write as linked list, as binary tree, or an example of its text: as "[1,2,3]"; a tree may also be search, complete, full or perfect
linked-array = this marks an array of nodes, as in n: 0..100; root[n]: 1..9 as binary tree; for several, put it in a repeat
tree-values = a tree holds numbers or plain words, and a search tree numbers that rise from left to right; its nulls come by themselves
rule-in-alternative = one of several alternatives cannot be distinct or sorted; write a condition after the values, as in where a != previous(a)
word-order = words can only be equal or not; for an order, write sorted after them, or make them times or dates, as in t: "00:00".."23:59"
word-in-word = 'in' looks for one letter in a word; for all letters of p write letters(p) in s, and for none disjoint(s, p)
not-a-list = 'in' must be followed by an earlier array or word, a range such as 1..9, or letters in quotes
not-a-date = this needs a date, such as d: "2000.01.01".."2022.12.31"
sets-example = for lists of different lengths, write where b in a, or where disjoint(a, b)
loop-inside = 'for' cannot stand inside { $name }(…); an array's name there stands for each of its items, as in any(a == 5), count(a > b) or sum(a * a)
loop-example = a condition on each place ends with its loops, as in where a[i] != a[i+1] for i in 1..n-1; places count from 1
previous-example = give the whole range, and then a condition, as in t: 1..100 where t > previous(t)
where-example = write this as a condition, such as where a % 2 == 0, or where g[i][j] == g[j][i] for i in 1..n, j in 1..n
name-in-form = for the values of one form, write { $form }.{ $name }
unknown-member = no form that starts with '{ $form }' has a value named '{ $name }'
null-example = write alternatives with a bar, as in 1..9 | null
quote-word = if this is a word, put it in quotes, as in "{ $word }"
parts-example = a string of parts has each in braces, as in s: f"{"{"}[A-Z]{"}"}-{"{"}n: 1..99{"}"}"; a time is t: "00:00".."23:59"
stamp-example = write the first and the last time or date, as in t: "00:00".."23:59" or d: "2000-01-01".."2099-12-31"
bad-stamp = bounds in quotes must be real times, dates or padded numbers, all written alike, as in "00:00".."23:59", "2000.01.01".."2022.12.31" or "001".."999"
date-needs-quotes = { $text } is a subtraction; put a date in quotes, as in "{ $text }"
unclosed-string = this string is never closed
bad-separator = inside a string, 'as' shows what stands between the values, such as "1,2,3" or "123"
list-among-words = here '{ $name }' is only a word; for one of that list's values, write from { $name }
except-list = to keep out the values of an earlier list or word, write a condition after both, as in where disjoint(a, b)
bad-draw = a part of a list, as in a[1..i-1], takes plain bounds and no rule, and a subsequence cannot be distinct
bad-source = values cannot be drawn from this here; put the form that has them first
draw-needs-count = say how many values it has, as in { $name }[n]: permutation of { $source }
range-as-count = brackets hold one count; name it first, as in n: { $range }; { $name }[n]: …
bad-string = 'as string' joins rounds of one character each; for a string in each round write 'as strings'
parts-need-f = { $text } is one fixed word; for a string made of parts, put f before it, as in f{ $text }
places-as-count = brackets hold one count, as in { $name }[{ $last }]; to use the position, write { $name }[i in { $range }]
place-0 = places count from 1, as in a[1], or a[i] for i in 1..n
rule-as-condition = write this after the values, as in a[n]: 1..9 distinct sorted
length-example = write len({ $name })
misused-item = the name that 'for' gives is one item, and cannot be used like this; for all items name the list, as in sum(a); beside another list go by places, as in count(a, a[i]) == b[i] for i in 1..n; for the letters of each word, put the word and its condition in a repeat
length-of-parts = len does not work on '{ $name }', a string made of parts; add up its named parts, as in sum(len(w) + 1) <= 101 for at most 100 characters of words w with spaces between them
length-of-drawn = len does not work on the words of '{ $name }', as they are drawn; give it its own letters, as in [a-z]{"{"}1..9{"}"}, and add where { $name } in { $source }
count-of-piece = in one word, count looks for a single letter; for two in a row go by places, as in where s[i] != "a" or s[i+1] != "b" for i in 1..len(s)-1
