cannot-build = The solution could not be prepared in the temporary folder { $folder }: { $reason }
cannot-run = The program could not be run: { $reason }
