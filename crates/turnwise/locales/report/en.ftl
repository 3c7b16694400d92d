passed = passed
inconclusive = inconclusive
compile-error = compile error
wrong-answer = wrong answer
runtime-error = runtime error
time-limit = time limit exceeded
memory-limit = memory limit exceeded
output-limit = output limit exceeded

input = Input
expected = Expected output
actual = Your output
compiler-says = The compiler says
how-it-ended = How it ended
first-difference = First difference: step { $step }
what-should-happen = What should happen
mistake = Mistake
where = Where
fix = A fix
nearest = Nearest input that passes
reasons = Why this is no pass
warnings = Warnings
notes = Notes

nothing = (nothing)
unknown = (not known: the reference gave no answer)
input-by-command = It is { $input }, too long to show. This command prints it:
command-for-input = This command prints that input:
suspect = { $name } seems to take too long on { $input }. Waiting up to { $seconds } s to be sure.
input-cut = (Cut short here. --save FILE writes all of it.)
footer = Inputs run: { $cases }. To repeat them: --seed { $seed }

solution = Solution
verdict = Verdict
inputs = Inputs
fails-on = Fails on
see-line = (see line { $line })
see-warning = (see its warning)
