"""Solves a system with the peer that the argument names: flint, pari or cp-sat.

Input and output are described in benches/suite/peer.rs.
"""

import subprocess
import sys
import time
from importlib import import_module

Matrix = list[list[int]]
Result = tuple[float, bool, list[int]]
"""The seconds taken, whether the peer finished, and its solution."""

CP_SAT_SECONDS = 10


def flint(modulus: int, matrix: Matrix, totals: list[int]) -> Result:
    nmod_mat = import_module("flint").nmod_mat
    left, right = nmod_mat(matrix, modulus), nmod_mat(len(totals), 1, totals, modulus)
    start = time.perf_counter()
    solution = left.solve(right)
    return time.perf_counter() - start, True, [int(x) for x in solution.entries()]


def pari(modulus: int, matrix: Matrix, totals: list[int]) -> Result:
    rows = ";".join(",".join(map(str, row)) for row in matrix)
    script = f"""A = [{rows}]; b = {totals}~;
        start = getwalltime(); x = matsolvemod(A, {modulus}, b);
        took = getwalltime() - start;
        print(took, " ", strjoin(Vec(x % {modulus}), " "))"""
    command = ["gp", "--quiet", "--fast", "--stacksize", "1000000000"]
    output = subprocess.check_output(command, input=script, text=True)
    milliseconds, *solution = map(int, output.split())
    return milliseconds / 1000, True, solution


def cp_sat(modulus: int, matrix: Matrix, totals: list[int]) -> Result:
    cp_model = import_module("ortools.sat.python.cp_model")
    model = cp_model.CpModel()
    presses = [model.new_int_var(0, modulus - 1, "") for _ in matrix[0]]
    for row, total in zip(matrix, totals, strict=True):
        laps = model.new_int_var(0, sum(row), "")
        turned = sum(steps * times for steps, times in zip(row, presses, strict=True))
        model.add(turned == total + modulus * laps)
    model.minimize(sum(presses))
    solver = cp_model.CpSolver()
    solver.parameters.max_time_in_seconds = CP_SAT_SECONDS
    start = time.perf_counter()
    status = solver.solve(model)
    took = time.perf_counter() - start
    found = status in (cp_model.OPTIMAL, cp_model.FEASIBLE)
    return took, status == cp_model.OPTIMAL, [solver.value(x) for x in presses if found]


def main() -> None:
    peer = {"flint": flint, "pari": pari, "cp-sat": cp_sat}[sys.argv[1]]
    modulus, _, unknowns = map(int, sys.stdin.readline().split())
    matrix, totals = [], []
    for line in sys.stdin:
        total, _, *terms = map(int, line.split())
        row = [0] * unknowns
        for column, value in zip(terms[::2], terms[1::2], strict=True):
            row[column] = value
        matrix.append(row)
        totals.append(total)
    seconds, finished, solution = peer(modulus, matrix, totals)
    print(seconds, "finished" if finished else "stopped", *solution)


if __name__ == "__main__":
    main()
