#include "testlib.h"

int main(int argc, char **argv) {
    registerValidation(argc, argv);
    int n = inf.readInt(1, 100000, "N");
    inf.readEoln();
    std::vector<int> a = inf.readInts(n, 1, 1000000, "a");
    inf.readEoln();
    ensuref(std::set<int>(a.begin(), a.end()).size() == a.size(), "the numbers must differ");
    inf.readEof();
}
