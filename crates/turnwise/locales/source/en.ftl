not-found = there is no file '{ $file }'
cannot-open = '{ $file }' cannot be opened: { $reason }
