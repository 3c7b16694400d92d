unknown-problem = no problem is named '{ $name }'
no-judge = '{ $name }' is not a judge's problem, so this command does not take it
did-you-mean = did you mean '{ $name }'?
see-problems = 'turnwise problems' lists them all
awaited = Type or paste an input for { $problem }, then press Enter. For example:
awaited-line = {"  "}{ $line }

id = Id
short-name = Short name
title = Title
limits = Limits
input = Input
sample-input = Sample input
sample-output = Sample output
time-and-memory = { $seconds } s, { $megabytes } MB
ceiling = Without --strict, solve takes { $name } up to { $most }.
see-one-problem = For a problem's rules, limits and sample: turnwise problems balloons
