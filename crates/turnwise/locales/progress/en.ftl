building = { $name }: compiling
progress = { $name }: { $stage } ({ $cases } inputs so far)
searching = searching
auditing = looking for undefined behaviour
shrinking = found a failure, making it smaller
confirming = confirming it in a fresh run
explaining = looking for the cause
preparing = building the problem's programs
