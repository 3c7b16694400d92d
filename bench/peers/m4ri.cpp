// Solves a system modulo 2 with M4RI. Input and output are described in benches/suite/peer.rs.
#include <m4ri/m4ri.h>

#include <chrono>
#include <iostream>

int main() {
    std::ios::sync_with_stdio(false);
    int modulus, equations, unknowns;
    std::cin >> modulus >> equations >> unknowns;
    mzd_t *matrix = mzd_init(equations, unknowns), *sides = mzd_init(equations, 1);
    for (int row = 0; row < equations; row++) {
        int total, terms;
        std::cin >> total >> terms;
        mzd_write_bit(sides, row, 0, total);
        for (int column, value; terms-- > 0 && std::cin >> column >> value;) {
            mzd_write_bit(matrix, row, column, value);
        }
    }

    const auto start = std::chrono::steady_clock::now();
    if (mzd_solve_left(matrix, sides, 0, true) != 0) return 1;
    const std::chrono::duration<double> took = std::chrono::steady_clock::now() - start;

    std::cout << took.count() << " finished";
    for (int row = 0; row < unknowns; row++) std::cout << ' ' << mzd_read_bit(sides, row, 0);
}
