usage = Usage
examples = Examples
commands = Commands
arguments = Arguments
options = Options

about-turnwise = Find the smallest input that breaks a solution, its faulty line and a tested fix.
about-problems = List the problems, or show one's rules, limits and sample
about-collections = Add, list, update or remove collections of problems
about-add = Add a folder of problems, or clone a git repository of them
about-list = List the collections
about-update = Fetch and index collections again
about-remove = Forget a collection; a folder of yours stays as it is
about-solve = Print the answer as the judge expects it
about-explain = Replay the puzzle step by step, in the terminal or on a page
about-check = Find the smallest input that breaks each solution, the line and a fix
about-stress = Find the smallest failing input for any problem, given a right solution
about-gen = Print a valid input
about-completions = Print a completion script for a shell
about-man = Print the manual page
about-help = Show the help for a command

examples-turnwise =
    turnwise check balloons Main.java
    turnwise ui
    turnwise stress fast.cpp --against slow.py --input "n: 1..1e5; a[n]: 1..1e9"
    echo 5 3 2 1 -3 -1 | turnwise explain balloons
examples-problems =
    turnwise problems
    turnwise problems gears
    turnwise problems --search shortest path
examples-collections =
    turnwise collections add ~/testcase-ac
    turnwise collections list
    turnwise collections update
    turnwise collections remove testcase-ac
examples-add =
    turnwise collections add ~/testcase-ac
examples-list =
    turnwise collections list
examples-update =
    turnwise collections update
examples-remove =
    turnwise collections remove testcase-ac
examples-check =
    turnwise check balloons Main.java
    turnwise check 1753 Main.java
    turnwise check gears first.py second.cpp --budget 3
    turnwise check gears homework --csv results.csv
    turnwise check clocks --cmd "ruby clocks.rb"
examples-stress =
    turnwise stress fast.cpp --against slow.py --input "n: 1..1e5; a[n]: -1e9..1e9"
    turnwise stress solution.py --against slow.py --input "n: 1..50; numbers[n]: 1..9"
    turnwise stress fast.cpp --against slow.py --validator validator.cpp
examples-gen =
    turnwise gen balloons --size 8 --seed 1
    turnwise gen boj-15662 --size 1000 --pattern meshed
    turnwise gen --input "n: 2..9; repeat n-1 {"{"} u: 1..n, v: 1..n {"}"} as tree"
examples-completions =
    turnwise completions bash > turnwise.bash
examples-man =
    turnwise man > turnwise.1
examples-solve =
    turnwise solve gears input.txt
    turnwise solve dials puzzle.toml
    turnwise solve lights board.txt --wrap
    echo 5 3 2 1 -3 -1 | turnwise solve balloons
examples-explain =
    echo 5 3 2 1 -3 -1 | turnwise explain balloons
    turnwise explain gears input.txt --html replay.html
    turnwise explain clocks input.txt --steps 2..3

option-help = Show this help
option-version = Show the version
option-subcommand = The command to show the help for
option-json = Print machine-readable output, never translated
option-lang = The language of messages (default: from the locale)
option-problem = An id (boj-2346), a short name (balloons), a Baekjoon number (2346), a title, dials, lights, or a problem file or folder
option-check-problem = An id (boj-2346), a short name (balloons), a Baekjoon number (2346), a title, or a problem file or folder
option-gen-problem = { option-check-problem }
option-search = List the problems whose number or title has all these words
option-source = A folder that holds problem folders, or the URL of a git repository
option-names = The collections to update (default: all)
option-name = The collection's name, folder or URL
option-file = The input file (default, or -: standard input)
option-solve-budget = For dials and lights: how long to work on the puzzle (default: 30)
option-explain-budget = For dials and lights: how long to work on the puzzle (default: 30)
option-explain-html = Write the replay as a web page that works offline
option-steps = Show only these steps, such as 3..7 or 3 (at most 5000 at once)
option-case = Show only this test case
option-solutions = Source files (.c .cpp .java .kt .py .js .rs .go), executables, or a folder with a file or a folder for each student
option-seed = Repeat an earlier run (default: a new seed, which is reported)
option-budget = How long to search each solution (default: 10; more than three share 30)
option-cases = Run this many inputs instead of searching for a time
option-judge = Whose rules apply: boj, programmers, leetcode, swea, atcoder, exact or other
option-time-limit = CPU time for one run, with no allowance added (default: the problem's)
option-memory-limit = Memory for one run, with no allowance added (default: the problem's)
option-stress-time-limit = CPU time for one run (default: 2, and more for slower languages)
option-stress-memory-limit = Memory for one run (default: 512)
option-cmd = Run the solution with this command; {"{}"} stands for its file
option-language = The solution's language, such as pypy (default: by its extension)
option-include = Also look for headers and modules in this folder
option-no-sandbox = Run programs with your own rights, outside the sandbox
option-reveal = How much to give away: input, line or fix (default: fix)
option-save = Write the counterexample to this new file, or add it to the tests in this folder
option-against = A right solution, however slow: a file or a command. Several vote
option-input = The valid inputs: the text of a shape, or a file that holds it
option-tolerance = Accept numbers within this absolute or relative error, such as 1e-6
option-any-order = Accept the items of a result, or the lines of an output, in any order; with =all, also what is within each
option-ignore-case = Accept Yes for YES: letter case does not count
option-checker = Judges the output where several are right; gets the input, output and answer files
option-validator = Exits with 0 if the input that it reads is valid; one written with testlib also makes the inputs
option-generator = Prints an input for the seed that it gets as its argument
option-size = Aim at this size, even above the judge's limits
option-gen-pattern = random (default with --size), varied, mixed, one of the problem's own, or styles such as greatest,a=least
option-shell = bash, zsh, fish, powershell or elvish
option-on = For lights: the symbol of a light that is on
option-pattern = For lights: what a press flips: cross (default), eight or row-column
option-wrap = For lights: opposite edges are neighbours
option-strict = Also refuse sizes above the judge's limits

unknown-command = there is no command '{ $name }'
unknown-argument = '{ $argument }' was not expected
missing-argument = { $argument } is missing
missing-value = { $argument } needs a value
bad-value = '{ $value }' is not a valid value for { $argument }
choices = it may be one of { $values }
conflict = { $argument } cannot be used with { $other }
repeated-argument = { $argument } can be given only once
bad-usage = the command line cannot be understood
lang-or-as = --lang is the language of messages; a solution's language goes in --as
for-example = for example: { $command }
see-help = '{ $command } --help' shows the options and examples
about-test = Run the stored tests of oj, CP Editor or CPH, or plain .in and .out files
examples-test =
    turnwise test main.py
    turnwise test main.cpp tests --watch
    turnwise test Main.java 1753
option-solution = A source file or an executable
option-test-tests = Folders, .in files, CPH's .prob files, or a problem with samples (default: the tests beside the solution)
option-tests = Run these stored tests before the search: a folder, a .in file or a .prob file of CPH
option-csv = Write a sheet with a row for each solution
option-watch = Run again at each save
option-test-time-limit = CPU time for one run (default: the tests', or else 2 and more for slower languages)
option-test-memory-limit = Memory for one run (default: the tests', or else 512)
option-html = Write the report as a web page that works offline; for several solutions, an overview and a page for each
about-ui = Open a page in the browser: paste the code, see the bug
examples-ui =
    turnwise ui
    turnwise ui --port 8000 --no-open
option-port = The port to listen on, for this machine only (default: any that is free)
option-no-open = Only print the address, and open no browser
