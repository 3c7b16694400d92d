then = { $first } { $second }
start = Start
after-step = After step { $step }
step-of = Step { $step } of { $steps }
case = Test case { $case }
answer = Answer
empty-line = (an empty line)

not-steps = give a step or a range of steps, counted from 1, such as 3, 3..7 or 3..
no-such-step = there is no step { $step }: the replay has { $steps }
no-such-case = there is no test case { $case }: the input has { $cases }
too-long = this replay has { $steps } steps, but at most { $most } can be shown at once for a puzzle of its size
too-many-cases = the input has { $cases } test cases, but at most { $most } can be shown at once
too-large = a replay takes up to { $most } gears, dials or items, but this puzzle has { $pieces }; 'turnwise solve' gives its answer
pick-steps = pick a range, for example --steps { $first }..{ $last }
pick-case = pick one test case, for example --case 1, and perhaps a range of --steps
