not-found = there is no file '{ $file }'
cannot-open = '{ $file }' cannot be opened: { $reason }
cannot-read = the input cannot be read: { $reason }
too-long = the input is too large; the limit is { $megabytes } MB
