the-reference = the reference
the-checker = the checker
the-validator = the validator
the-generator = the generator
helper-does-not-compile = { $helper } does not compile
helper-fails = { $helper } itself fails: { $how }
out-of-time = it runs out of time
out-of-memory = it runs out of memory
too-much-output = it prints too much
checker-refuses-answer = the checker refuses the reference's own answer. It is run as CHECKER INPUT OUTPUT ANSWER, with three file names, and must exit with 0 to accept
reference-fails-sample = the reference does not give the output of sample { $number }
tighten-shape = if the judge never gives this input, rule it out in the shape or with a validator
generated-misfit = the generator wrote this for seed { $seed }, and it does not fit the shape
nothing-valid = the validator refuses every input that was tried
nothing-answered = the reference answers none of the inputs that were tried

input = Input
seed = Seed
sample-output = The sample's output
its-output = The reference's output
error-output = Error output
compiler-output = The compiler says

this-input = the input { $text }
input-of-sizes = an input with { $sizes }
input-of-tokens = an input of { $tokens } values
near-time-limit = It takes { $used } s on { $input }, and the limit is { $limit } s. The judge may refuse it.
near-memory-limit = It uses { $used } MB on { $input }, and the limit is { $limit } MB. The judge may refuse it.
reference-reach = The reference timed out or crashed on the more demanding inputs, so the solution was not run on those. A bug that needs them, or being too slow for them, would not show.

extra-output = The right answer is there, but with extra output around it. Remove any prompts and debug prints.
checker-says = The checker says: { $words }
was-waiting = It was waiting, not computing. Does it sleep, or wait for more input?
erratic = It passed this input when run again, so it behaves differently from run to run. Look for uninitialised memory, an index out of bounds or randomness.
hurried = Shrinking ran out of time, so a smaller input may exist. A larger --budget gives it more time.
