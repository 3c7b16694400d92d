passed = passed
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
nearest = Nearest input that passes
warnings = Warnings
notes = Notes

nothing = (nothing)
input-cut = (Cut short here. --save FILE writes all of it.)
differs = Expected { $expected }, got { $actual }.
ends-early = Expected { $expected }, but the output ends.
goes-on = The output should end, but goes on with { $actual }.
crashed = It crashed: { $how }.
over-time = It was stopped well past the limit of { $seconds } s, twice.
over-memory = It was stopped well past the limit of { $megabytes } MB, twice.
over-output = It was stopped after printing far more than the answer.
one-edit = Only { $place } differs: right with { $right }, wrong with { $wrong }.
one-item-less = Item { $item } is left out, which lowers { $place }: right with { $right }, wrong with { $wrong }.
no-failure = No failure on { $cases ->
        [one] 1 input
       *[other] { $cases } inputs
    }.
no-failure-at-sizes = No failure on { $cases ->
        [one] 1 input
       *[other] { $cases } inputs
    }, with { $sizes }.
no-proof = That is good evidence, but no proof.
footer = Inputs run: { $cases }. To repeat them: --seed { $seed }

solution = Solution
verdict = Verdict
inputs = Inputs
fails-on = Fails on
see-warning = (see its warning)
