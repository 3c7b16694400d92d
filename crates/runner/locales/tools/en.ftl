missing-tool = { $language } needs `{ $tool }`, which was not found on the PATH. Install { $install }. On Debian or Ubuntu: sudo apt install { $package }
broken-tool = { $tool } fails even on an empty program, so the solution was not tried. Repair or reinstall { $install }. It said: { $reason }
