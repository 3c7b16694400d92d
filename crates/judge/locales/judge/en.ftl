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
may-be-interactive = it reads after it has printed, as in an interactive problem, and those are not supported; if this is not one, rule this input out in the shape
helper-lacks-package = it imports `{ $name }`, which is not installed here; install it, or use a program that does without it
generated-misfit = the generator wrote this for seed { $seed }, and it does not fit the shape
nothing-valid = the validator refuses every input that was tried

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

mistake-extra-output = The right answer is there, but with extra output around it. Remove any prompts and debug prints.
mistake-output-format = The values are right, but the commas, brackets or spaces around them are not. Compare the two outputs sign by sign.
no-answer = The reference prints nothing for this input. If the judge never gives an input with no answer, rule those out in the shape or with --validator.
    .page = The reference prints nothing for this input. If the judge never gives an input with no answer, rule those out in the shape.
mistake-extra-output-title = extra output
mistake-output-format-title = output format
checker-says = The checker says: { $words }
was-waiting = It was waiting, not computing. Does it sleep, or wait for more input?
erratic = It passed this input when run again, so it behaves differently from run to run. Look for uninitialised memory, an index out of bounds or randomness.
too-large-to-edit = The input is too large to shrink value by value, so a smaller one may exist.
hurried = Shrinking ran out of time, so a smaller input may exist. A larger --budget gives it more time.
    .page = Shrinking ran out of time, so a smaller input may exist. A longer search, which you choose beside Check, gives it more time.

differs = Expected { $expected }, got { $actual }.
ends-early = Expected { $expected }, but the output ends.
goes-on = The output should end, but goes on with { $actual }.
crashes-here = It crashes here.
crashed = It crashed: { $how }.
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

spacing-differs = The spaces or line breaks before { $token } differ.
over-time = It was stopped well past the limit of { $seconds } s.
over-memory = It was stopped well past the limit of { $megabytes } MB.
runtime-counts = At the judge, an empty program in this language already takes { $megabytes } MB of that.
no-room = At the judge, even an empty program in this language takes more than the limit of { $megabytes } MB. Use another language for this problem.
grows = It takes { $seconds } s at { $sizes }, and { $factor } times that at each doubling, so about { $total } s at { $end }.
grows-exponentially = It takes { $seconds } s at { $sizes }, and { $factor } times that each time { $name } rises by 1. Its time is exponential.
endless = The input is tiny, so a loop probably never ends, or tries far too many possibilities.

together = The largest sizes in one input: { $sizes }.
capped = The limits allow an input too large to make. One of { $megabytes } MB stands in for it.
all-compared = The output was compared on each, with { $answers ->
        [one] 1 answer
       *[other] { $answers } different answers
    } among them.
some-compared = The output was compared on { $compared } of them, with { $answers ->
        [one] 1 answer
       *[other] { $answers } different answers
    } among those.
exhaustive = These are all the inputs that there are.
assumed-time = No time limit was given, so { $seconds } s is assumed for this language. --time-limit sets the real one.
    .page = No time limit was given, so { $seconds } s is assumed for this language. Type the real one under "Time limit in seconds".
other-encoding = The outputs agree only when one of them is read as CP949. The judge expects UTF-8.

tokens = { $tokens } values
over-time-limit = It takes { $used } s on { $input }, and the limit is { $limit } s. That is too near to call, as the judge's machine is not this one. Make it faster, or check the limit.
over-memory-limit = It uses { $used } MB on { $input }, and the limit is { $limit } MB. That is too near to call, as the judge's machine is not this one. Use less memory, or check the limit.
cut-short = The time ran out after { $inputs ->
        [one] 1 input
       *[other] { $inputs } inputs
    }, before the limits and a fair number of inputs were tried. Give a larger --budget.
    .page = The time ran out after { $inputs ->
            [one] 1 input
           *[other] { $inputs } inputs
        }, before the limits and a fair number of inputs were tried. Choose a longer search, beside Check.
time-falls-short = The time ran out when { $name } had reached only { $reached } of { $limit }. Give a larger --budget.
    .page = The time ran out when { $name } had reached only { $reached } of { $limit }. Choose a longer search, beside Check.
cancelled = The search was stopped before its end. Run it again to get a verdict.
few-generated = The generator gave only { $inputs ->
        [one] 1 input
       *[other] { $inputs } different inputs
    }. It must make its input from the seed that it gets as its argument.
few-valid = The validator accepted only { $inputs ->
        [one] 1 input
       *[other] { $inputs } different inputs
    }. Put more of its rules into the shape, or add a generator.
few-compared = The reference answered only { $compared } of { $inputs } inputs, which is too few to tell right from wrong. See whether it loops or crashes, or use a faster one.
no-answers = The reference printed nothing on any input, so nothing was really compared. A program must read standard input and print its answer.
one-answer = The reference gave the same answer on all { $inputs } inputs, so a program that only prints that would pass. Check that it reads its input, and that the shape fits the problem. If other answers are rare, add a generator that makes them.
generator-falls-short = { $name } reached only { $reached }, and the shape allows { $limit }. Have the generator make larger inputs, or correct the shape.
validator-falls-short = { $name } reached only { $reached }, and the shape allows { $limit }: the validator refused every larger input. Put its rule into the shape, or add a generator for large inputs.
search-falls-short = { $name } reached only { $reached }, and the shape allows { $limit }: larger random inputs ran into values with nothing left to be. Tighten the bounds of the earlier values, or add a generator.
fails-in-doubt = It fails on { $input } ({ $how }), but the reference crashes there too, so that input may not be a legal one. Rule it out in the shape, or mend the reference.
compared-up-to = Answers were compared only up to { $sizes }, as the reference gave none on larger inputs. Above that, only time, memory and crashes were tried.
reference-too-slow = The reference was too slow for { $inputs } of the inputs. On those, only time, memory and crashes were tried.
reference-crashed = The reference crashed on { $inputs } of the inputs, such as { $input }. On those, only time, memory and crashes were tried. If they are legal, mend the reference.
other-spacing = On { $input }, its spaces or blank lines differ from the reference's. Some judges, Baekjoon among them, refuse that.
helper-fault = While the input was being shrunk, { $fault }. The input that caused this was left out.

checker-refuses-by = a checker refuses an output by exiting with 1 or 2, or by a failed assertion; anything else is its own fault
kattis-refuses-by = a package's output validator must exit with 42 to accept an output, or with 43 to refuse it
cph-refuses-by = CPH's checker accepts by exiting with 0, and refuses by exiting with another number. A crash counts as a refusal only if it accepts the test's expected output
exact-spacing = This package has the flag space_change_sensitive, so every space and line break counts, even at the end.
spacing-differs-at-end = The spaces or line breaks at the end differ.
checked-output = The output that it was given
baekjoon-spacing = Baekjoon refuses spaces at the start of a line, doubled spaces and extra blank lines. It forgives spaces at the end of a line.
layout-counts = The expected output has leading or repeated spaces, so its layout counts as part of the answer.
rounding = The numbers differ only slightly. If the problem allows an error, give it with --tolerance, such as --tolerance 1e-6 (in a problem file, tolerance).
    .page = The numbers differ only slightly. If the problem allows an error, type it under "Error allowed in numbers", such as 1e-6.
letter-case = Only the letter case differs. If the judge takes either, give --ignore-case (in a problem file, ignore_case), or a --checker.
    .page = Only the letter case differs. If the judge takes either, tick "Ignore letter case".
second-answer = If the problem has several right answers, this may be another of them. A --checker can decide that.
    .page = If the problem has several right answers, this may be another of them. A checker, named in the problem file, can decide that.
check-legal = Check that the problem allows this input. If it does not, rule it out in the shape or with a validator.
generated-from = The generator prints this input for the seed { $seed }.
undefined = { $what } That is undefined behaviour, seen on { $input }. The output was right here, but another compiler may give another.
undefined-unanswered = { $what } That is undefined behaviour, seen on { $input }, whose answer is not known. Fix it, or compare with a faster reference.
unset-memory = It reads memory that it never sets. It fails like this when that memory is not zero, which no judge promises.

folders-file = the folder's { $file }
not-your-fault = this is a fault of the problem's folder, { $folder }, and not of your solution
folder-fault = The problem's folder has a fault, which is not yours: { $fault }. The search went on without that.
fails-test = { $helper } does not give the stored answer to { $file }
invalid-test = its validator refuses { $file }
generates-invalid = its validator refuses what { $helper } prints for the seed { $seed }
no-inputs = there is no way to make inputs for this problem
inputs-from = a validator gives inputs only if it is C++ that uses testlib.h, and only if some input is found that it accepts; otherwise give a shape or a generator
lacks-checker = On { $input }, its output differs from the reference's. But the problem has several right answers, and its folder has no checker to decide.
reference-crashes-too = It fails on { $input }, but { $helper } crashes there too ({ $how }). So the judge may never give this input.
references-disagree = It fails on { $input }, but the references' answers disagree there: another comes from { $helper }. So this input proves nothing.
outvoted = On { $input }, the references disagree. Its output is that of { $with }, the majority, and not that of { $against }. So it counts as right there.
split-vote = On { $input }, the references are split evenly. Its output is that of { $with }, and not that of { $against }. So this input does not count.
minority = On { $input }, another answer comes from { $helper }. That of the majority counts.
one-and-other = { $first } and { $second }
the-stored-answer = the stored answer
reference-left-out = The search went on without { $helper }: { $reason }.
references-of-two-kinds = some of the references are functions and others are whole programs; give only one kind
only-examples = There is no reference, so { $examples ->
        [0] no answer was compared
        [one] answers were compared on 1 example alone
       *[other] answers were compared on the { $examples } examples alone
    }. Other inputs tried only time, memory and crashes. Give a right solution, however slow, with --against.
    .page = There is no right solution to compare with, so { $examples ->
        [0] no answer was compared
        [one] answers were compared on 1 example alone
       *[other] answers were compared on the { $examples } examples alone
    }. Other inputs tried only time, memory and crashes. Paste a right solution, however slow, to find wrong answers too.
compare-with-statement = If you doubt this input, compare it with the statement: { $source }
only-values = One of the two is a function and the other a whole program, so only the values were compared. Brackets, commas, quotes and spaces did not count.
empty-input = the empty input
beyond-the-judge = It seems to fail on { $input }, but even { $helper }, which the judge accepted, is near a limit there or over it. The judge's tests are probably easier, so this input does not count.
one-reference = The answers are those of { $helper }. If you doubt this input, compare it with the statement: { $source }
references-agree = This is the answer of most of the references. If you doubt this input, compare it with the statement: { $source }
generated-by = This is what { $helper } prints for the seed { $seed }.
printed-by = This is what { $helper } prints.
stored-in = This input is the file { $file }.
hard-check = Line { $line } of the validator is hard to get to or past by chance, so the inputs made from the validator lack variety. Others may break this solution.
few-decimals = In the inputs made from the validator, { $name } had at most { $decimals } decimals, though it allows more.
assumed-limit = No limit on { $name } was found in the validator, and the inputs that were tried go up to { $limit }.
too-much-for-some = It fails on { $input }, but { $helper }, which the judge accepted, breaks a limit there too. So the judge may give no such input. Compare it with the statement's limits.
learnt-falls-short = { $name } reached only { $reached }, and the validator allows { $limit }: no larger input was found that it accepts. Add a generator for large inputs.
folder-falls-short = { $name } reached only { $reached }, and the validator allows { $limit }: no larger input was found that it accepts. The folder's own largest test stands in for the limits.
only-its-own = No inputs could be made from a validator, so only the folder's own tests and generators ran. Their largest input, of { $tokens } values, stands in for the limits.
few-in-folder = Only { $inputs ->
        [one] 1 valid input was
       *[other] { $inputs } different valid inputs were
    } found for this problem, which is too few to trust a pass. Add tests or a generator to its folder.
left-out = The search went on without { $helper }, which cannot be run here: { $reason }
cases-unstated = It seems to break a limit on { $input }. That has { $cases } test cases, and the statement probably sets no limit on them, so this input does not count. If it does allow so many, the solution may fail at the judge.
reference-skips-word = Its output differs on { $input }, but that has an empty word, which { $helper } skips as it reads. So that answer is wrong, and this input does not count.
reference-infinity = Its output differs on { $input }, but { $helper } prints { $number } there, which looks like its mark for "none found". If the statement promises that there is an answer, this input is not valid.
reference-undefined = Its output differs on { $input }, but { $helper } has undefined behaviour there, so that answer cannot be trusted. That is a fault of the folder: { $what }

fix-passes = With it, a new search of { $inputs } inputs, up to the limits, found no failure.
fix-passes-these = With it, a new search of { $inputs } inputs found no failure.
fix-passes-all = With it, the output is right on every input that there is.
verbatim = { $text }
the-function = The function
starter-shape = A shape to start from; put in the problem's limits
needs-a-shape = --input is missing: give a shape that names each of the function's parameters
    .page = Type a shape that names each of the function's parameters.
not-in-shape = the shape has no value for the parameter '{ $name }'
shape-has = the shape has '{ $name }'; { $question }
other-parameters = this function does not have as many parameters as the reference's, { $signature }
type-misfit = the parameter '{ $name }' is of the type { $declared }, which cannot take { $value }
returns-nothing = the reference, { $signature }, returns nothing and changes no argument in place; what it prints is not its result
argument-count = this gives { $count ->
        [one] 1 argument
       *[other] { $count } arguments
    } to { $signature }
not-an-argument = this cannot be read as an argument
call-example = a function's test is a call, such as solution([3, 1], "ab"), or each argument on a line
compares-result = What the function returns was compared, and not its arguments after the call.
compares-argument = The result is what `{ $name }` holds after the call, so the function must change it in place.
by-position = `{ $signature }` has `{ $own }` in place of `{ $passed }`, so the arguments were passed by their order.

the-shape = the shape
stored-answer = The stored answer
shape-refuses-test = the shape refuses the stored test { $test }
in-test-at = at line { $line }, column { $column } of the test ({ $found }): { $reason }
mend-shape-or-test = if the judge gives this test, the shape is wrong here
call-misfit = the shape cannot give the arguments of { $test }; compare the lengths of its arrays and rows, and the digits of its numbers, with the shape
test-is-invalid = the validator refuses { $test }
test-answer-wrong = the stored answer to { $test } is not this problem's answer
tests-passed = No failure on { $passed } of { $tests ->
        [one] 1 stored test
       *[other] { $tests } stored tests
    }.
only-stored-tests = No other input was tried. To search for one that breaks it, use check or stress.
tests-without-answers = { $tests ->
        [one] 1 test has
       *[other] { $tests } tests have
    } no answer, so only time, memory and crashes were tried there. An answer goes in a file ending in .out or .ans.
fails-strays = It fails { $tests }, which may be meant for another program, so that was not counted. If it is meant for this one, name it: turnwise test SOLUTION TESTS
only-strays = It passes { $tests }, but that may be meant for another program, or hold a program's own output. If it is a true test, name it: turnwise test SOLUTION TESTS
own-input = your input
sweep-cut-short = The time ran out before each kind of input, and each of the problem's own tests, had run once. A larger --budget tries more.
    .page = The time ran out before each kind of input, and each of the problem's own tests, had run once. A longer search, which you choose beside Check, tries more.
validator-crashes = The validator crashes on { $input } ({ $how }), so inputs like it were not tried. If they are valid, mend the validator.
other-order = `{ $signature }` has the parameters of the reference's `{ $theirs }` in another order. They were passed by name here, but a site passes them by their order. Give both the site's order.
calls-apart = Each call began afresh. LeetCode makes all in one process, so a global or static variable that is not reset was not tried.
this-solution = this solution
no-function = { $role } reads no input, and no function to call was found in it; write `solution(...)` or a `class Solution` as the site's template does, with no `export`
ran-as-program = It was run as a whole program, with the input on standard input, as it reads that. To have its function called, take the reading out.
imports-classmate = it imports `{ $name }` from the class's folder, and a student's program cannot import the files beside it
install-package = it imports `{ $name }`, which is not installed here; if the judge has that package, install it, and otherwise do without it
other-name = Its function is `{ $own }`, and the reference's is `{ $theirs }`. A site calls only the name in its template.
any-iterable = A set, a deque or an iterator would have counted as a list, which the site may not allow.
tests-failed = It fails { $failed } of { $tests ->
        [one] 1 stored test
       *[other] { $tests } stored tests
    }.
few-tiny = The time allowed only some of the tiniest inputs, where most mistakes show. A larger --budget tries more.
    .page = The time allowed only some of the tiniest inputs, where most mistakes show. A longer search tries more.
fails-on-many-cases = It fails on { $input }. That has { $cases } test cases, and the statement probably sets no limit on them, so the judge may give no such input.
reference-no-faster = It is too slow on { $input } for the assumed limit, but the reference is not far faster there. So the judge may allow that time, or give no such input. Compare with a fast solution.
sanitizers-decide = { $judge } runs C and C++ with sanitizers, which stop this run. A plain build may seem to work.
assumed-falls-short = { $name } reached only { $reached }. No limit on it was found in the validator, but neither was a larger input that it accepts. A generator of large inputs would try more.
only-samples = No inputs could be made from a validator, and the folder's own have at most { $tokens } values, so the limits were not tried. Add a generator or large tests to it.

calls-together = Small inputs were also called one after another in one process, as LeetCode does.
one-process = These calls were made in one process, as on LeetCode. A global or static variable keeps its value from one call to the next, so reset it at the start of each.
has-cycle = The result has a cycle: where it says `cycle`, a node links back to an earlier one.
outer-order = The two have the same items in another order. If the problem takes any order, give --any-order (in a problem file, any_order = true).
    .page = The two have the same items in another order. If the problem takes any order, choose that under "Order of the answer".
inner-order = The two differ only in order, also within their items. If the problem takes any order there too, give --any-order=all (in a problem file, any_order = "all").
    .page = The two differ only in order, also within their items. If the problem takes any order there too, choose "Any, at every level" under "Order of the answer".
lacks-and-has = In any order, { $expected } is missing, and { $actual } is one too many.
lacks-item = In any order, { $expected } is missing.
extra-item = In any order, { $actual } is one too many.
not-a-tree = the parameter '{ $name }' is a binary tree; write `as binary tree` after its range, so that trees of every form are made
has-no-length = The array that it returns has no length, so only as many items as the answer has were read.
reference-has-no-length = the reference, { $signature }, returns an array with no length, so its answers cannot be read; use a reference in another language
class-and-function = only one of `{ $own }` and the reference's `{ $theirs }` is a class to design
shape-has-no-calls = this is a class to design, and the shape has no repeat of calls to its methods
class-example = a class's test has two lines: the names of the calls, such as ["Counter","add","total"], and the arguments of each, such as [[10],[5],[]]
no-method = `{ $class }` has no method `{ $name }` that takes { $count ->
        [one] 1 argument
       *[other] { $count } arguments
    }
method-type = the type `{ $name }` in `{ $signature }` is not supported
method-uncalled = The shape has no call of `{ $name }`, so that method was tried only if another calls it.
compares-calls = What each call returns was compared.
wrong-call = The first wrong result is that of call { $number } after the constructor: { $call }
calls-left-out = The reference crashes on some calls of { $names }. Those were taken to be calls that the problem rules out, and were left out.
always-throws = The reference crashes on every call of { $names } that was tried, so that was never compared. Mend the reference, or the shape.
reference-throws = It fails on { $input }, but the reference crashes on one of those calls. So this input does not count.
calls-unchecked = It fails on { $input }, but that may have calls that the problem rules out, and the reference was too slow to tell. State their precondition in the shape, or use a faster reference.
class-validator = for a class, the validator takes two lists, the names of the calls and the arguments of each; `{ $signature }` does not
generator-parameters = a generator takes a seed or nothing, and `{ $signature }` takes more
generator-needs-shape = the generator returns arguments, and the reference is a whole program; give a shape that says how the input is laid out
reference-draws = Its answer differs on { $input }, but the reference's own answers change from run to run. If the problem has several right answers, a --checker can decide.
    .page = Its answer differs on { $input }, but the reference's own answers change from run to run. If the problem has several right answers, a checker, named in the problem file, can decide.
state-precondition = if the problem rules out one of these calls, say so in the shape, as in: pop where count(push) > count(pop)
class-and-program = only one of the solution and the reference is a class to design; give both as the site takes them, with no code that reads input
given-undefined = Its answer differs on { $input }, but { $helper } has undefined behaviour there, so that answer cannot be trusted. { $what }
