usage = Usage
examples = Examples
commands = Commands
arguments = Arguments
options = Options

about-turnwise = Solve, replay and debug rotation puzzles: gears, clocks and balloons.
about-problems = List the problems, or show one's rules, limits and sample
about-solve = Print the answer as the judge expects it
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

option-help = Show this help
option-version = Show the version
option-subcommand = The command to show the help for
option-json = Print machine-readable output, never translated
option-lang = The language of messages (default: from the locale)
option-problem = An id (boj-2346), a short name (balloons) or a Baekjoon number (2346)
option-file = The input file (default, or -: standard input)
option-solve-budget = For dials and lights: how long to look for the cheapest presses (default: 30)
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
