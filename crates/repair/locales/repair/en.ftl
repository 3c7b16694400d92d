at-line = Line { $number }: { $what }

crashes = It crashes here.
with-values = { $what } At that moment: { $values }.
has-value = { $name } = { $value }
has-length = { $name } has length { $value }
and-value = { $list }, { $next }

slow-line = { $percent }% of the time goes to this line{ $count ->
        [one] .
       *[other] , which had run { $count } times when it was stopped.
    }
slow-loop = { $percent }% of the time goes to this loop, which had gone round { $count } times when it was stopped.
slow-function = { $percent }% of the time goes to this function, which had been called { $count } times when it was stopped.

mends-all = { $edit } alone makes the output right.
mends-with-another = { $edit }, together with one other change, makes the output right.
mends-some = { $edit } makes the output right on { $mended } of { $failing } inputs that fail, and breaks none that pass.
mends-and-breaks = { $edit } makes the output right on { $mended } of { $failing } inputs that fail, but breaks { $broken } of { $passing } that pass.
forced-condition = Turning this condition the other way just once makes the output right on { $mended } of { $failing } inputs that fail.
forced-value = Giving this another value just once makes the output right on { $mended } of { $failing } inputs that fail.
only-print = The output is wrong on all { $tests } inputs tried, and this is the only line that prints. Check what it prints, and in what form.

edit-comparison = Changing this comparison
edit-operator = Changing an operator here
edit-condition = Changing this condition
edit-expression = Changing an expression here
edit-order = Changing an order here
edit-name = Changing a name here
edit-number = Changing a number here
edit-text = Changing a text here
edit-type = Changing a type here
edit-value = Giving a variable here a first value
edit-statement = Changing this statement
edit-removal = Removing this statement
edit-move = Moving this statement
edit-addition = Adding a statement here
