#include <iostream>
#include <list>
using namespace std;

int main() {
    int n;
    cin >> n;
    list<pair<int, int>> l;
    for (int i = 1, x; i <= n; i++) {
        cin >> x;
        l.push_back({i, x});
    }
    auto it = l.begin();
    while (true) {
        int k = it->second;
        cout << it->first << " ";
        it = l.erase(it);
        if (l.empty()) break;
        for (int i = 1; i < k; i++) {
            if (it == l.end()) it = l.begin();
            it++;
        }
        for (int i = 0; i > k; i--) {
            if (it == l.begin()) it = l.end();
            it--;
        }
    }
}
