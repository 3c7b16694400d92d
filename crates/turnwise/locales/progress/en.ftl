building = { $name }: compiling
progress = { $name }: { $stage } ({ $cases } inputs so far)
searching = searching
shrinking = found a failure, making it smaller
confirming = confirming it in a fresh run
explaining = looking for the cause
