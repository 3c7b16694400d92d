cannot-build = The solution could not be prepared in a temporary folder: { $reason }
cannot-run = The program could not be run: { $reason }
