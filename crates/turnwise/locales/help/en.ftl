usage = Usage
examples = Examples
commands = Commands
arguments = Arguments
options = Options

about-turnwise = Solve, replay and debug rotation puzzles: gears, clocks and balloons.
about-problems = List the problems, or show one's rules, limits and sample
about-solve = Print the answer as the judge expects it
about-explain = Replay the puzzle step by step, in the terminal or on a page
about-help = Show the help for a command

examples-turnwise =
    turnwise problems
    echo 5 3 2 1 -3 -1 | turnwise solve balloons
examples-problems =
    turnwise problems
    turnwise problems gears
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
option-problem = An id (boj-2346), a short name (balloons) or a Baekjoon number (2346)
option-file = The input file (default, or -: standard input)
option-solve-budget = For dials and lights: how long to look for the cheapest presses (default: 30)
option-explain-budget = For dials and lights: how long to look for the cheapest presses (default: 30)
option-explain-html = Write the replay as a web page that works offline
option-steps = Show only these steps, such as 3..7 or 3 (at most 5000 at once)
option-case = Show only this test case
option-on = For lights: the symbol of a light that is on
option-pattern = For lights: what a press flips: cross (default), eight or row-column
option-wrap = For lights: opposite edges are neighbours
option-strict = Also refuse sizes above the judge's limits

unknown-command = there is no command '{ $name }'
unknown-argument = '{ $argument }' was not expected
missing-argument = { $argument } is missing
missing-value = { $argument } needs a value
bad-value = '{ $value }' is not a value for { $argument }
conflict = { $argument } cannot be used with { $other }
repeated-argument = { $argument } can be given only once
bad-usage = the command line cannot be understood
did-you-mean = did you mean '{ $name }'?
see-help = '{ $command } --help' shows the options and examples
