newer-format = this version of turnwise reads only format = 1
unknown-count = the shape has no number of this name
half-a-sample = a sample needs both 'input' and 'output'
bad-helper = a program is given by 'file', or by 'language' and 'code'
below-a-table = '{ $name }' must stand above the first [table] or [[table]] line; below one, it belongs to that table
no-input = a problem file needs an 'input' shape, a 'generator', a 'validator' or samples
sample-misfit = the input of sample { $number } must fit the 'input' shape
in-sample = the line and column count from the start of sample { $number }'s input
in-shape = the line and column count from the start of the 'input' shape
no-engine = only a built-in problem can be replayed
only-a-shape = this is a shape, not a problem file; give it to --input of gen or stress
    .page = this is a shape, not a problem file; write it as input = '...'
samples-example = each sample goes below its own line [[samples]], with double brackets
a-puzzle = this is a dial puzzle, not a problem file; give it to 'turnwise solve dials'
not-a-file-name = expected a plain file name with no folder, such as "clocks.in"
bad-any-order = this must be true, false, "outer" or "all"
