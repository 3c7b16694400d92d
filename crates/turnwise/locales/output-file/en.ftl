would-replace = the page would replace '{ $file }', which is your own file
not-a-file = '{ $file }' is not a file that the page can be written to
name-a-page = give the page a name of its own, such as --html replay.html
no-folder = there is no folder '{ $folder }' to write in
cannot-write = '{ $file }' cannot be written: { $reason }
written = The replay is in { $file }. Open it in a browser.
exists = '{ $file }' exists already; remove it, or give another name
saved = The input is in { $file }.
