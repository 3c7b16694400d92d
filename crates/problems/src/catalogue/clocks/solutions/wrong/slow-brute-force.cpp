#include <iostream>
#include <string>
#include <vector>
using namespace std;

vector<string> moves = {"ABDE", "ABC", "BCEF", "ADG", "BDEFH", "CFI", "DEGH", "GHI", "EFHI"};

// Tries every ascending list of exactly `left` more moves.
bool search(vector<int> clocks, int from, int left, string path) {
    if (left == 0) {
        if (clocks != vector<int>(9, 0)) return false;
        cout << path << endl;
        return true;
    }
    for (int m = from; m < 9; m++) {
        vector<int> next = clocks;
        for (char c : moves[m]) next[c - 'A'] = (next[c - 'A'] + 1) % 4;
        if (search(next, m, left - 1, path + to_string(m + 1) + " ")) return true;
    }
    return false;
}

int main() {
    vector<int> clocks(9);
    for (int &c : clocks) cin >> c;
    for (int length = 0; !search(clocks, 0, length, ""); length++) {}
}
