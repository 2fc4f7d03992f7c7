"""The exact optimiser: an integer linear program on HiGHS, built only as far as needed.

Of the n³ constraints x_ij + x_jk - x_ik ≤ 1 few ever bind, and a pair with a negative weight needs
no variable until one of them names it. So the linear relaxation is solved with none, the violated
ones are added, and it is solved again from the last basis. Variables become integers only if the
relaxation ends fractional.
"""

import time
from dataclasses import dataclass

import highspy
import numpy as np
from numpy.typing import NDArray

from relgraph.entailment.problem import Pair, Problem

MAX_NODES = 3000  # in a component: the tables are square, and no larger one would finish
MAX_TRIPLES_A_ROUND = 2_000_000
TOLERANCE = 1e-6


@dataclass(frozen=True)
class Outcome:
    chosen: list[Pair] | None  # the weighted pairs of the best graph; None if it was not found
    bound: float  # no transitive graph weighs more


def solve_exactly(problem: Problem, deadline: float) -> Outcome:
    """Find the best graph before `deadline`, a reading of time.monotonic()."""
    wanted = [pair for pair, w in problem.weights.items() if w > 0 or pair in problem.required]
    bound = sum(problem.weights[pair] for pair in wanted)
    size = len(problem.names)
    if size > MAX_NODES:
        return Outcome(None, bound)
    values = np.zeros((size, size))
    values[tuple(np.transpose(wanted))] = 1
    program: _Program | None = None  # most small components are transitive as they are
    while True:
        cuts = _violated(values)
        if not len(cuts) and np.abs(values - values.round()).max() < 10 * TOLERANCE:
            return Outcome([pair for pair in problem.weights if values[pair] > 0.5], bound)
        if time.monotonic() >= deadline:
            return Outcome(None, bound)
        program = program or _Program(problem, wanted)
        if len(cuts):
            program.add_cuts(cuts)
        else:
            program.integral = True
        solved, new_bound = program.solve(deadline)
        bound = min(bound, new_bound)
        if not solved:
            return Outcome(None, bound)
        values = program.values()


def _violated(values: NDArray[np.float64]) -> NDArray[np.intp]:
    """Return rows (ij, jk, ik) of flat indices for which x_ij + x_jk - x_ik > 1.

    One for each ik is enough for a round, and keeps the program small. It is drawn at random, so
    that the rows bear on many different edges.
    """
    size = len(values)
    used = values > TOLERANCE
    cuts, count = [np.empty((0, 3), np.intp)], 0
    for j in np.flatnonzero(used.any(axis=0) & used.any(axis=1)):
        before, after = np.flatnonzero(used[:, j]), np.flatnonzero(used[j])
        excess = values[before, j, None] + values[j, after] - values[before[:, None], after] - 1
        rows, columns = np.nonzero((excess > 10 * TOLERANCE) & (before[:, None] != after))
        i, k = before[rows], after[columns]
        cuts.append(np.column_stack([i * size + j, j * size + k, i * size + k]))
        if (count := count + len(i)) >= MAX_TRIPLES_A_ROUND:
            break
    shuffled = np.random.default_rng(count).permutation(np.concatenate(cuts))
    return shuffled[np.unique(shuffled[:, 2], return_index=True)[1]]


class _Program:
    """The part of the ILP that has been needed so far. Pairs are known by their flat index."""

    def __init__(self, problem: Problem, wanted: list[Pair]) -> None:
        self.size = len(problem.names)
        self.weights = np.full(self.size**2, problem.unlisted)
        self.weights[self._flat(list(problem.weights))] = list(problem.weights.values())
        self.required = self._flat(list(problem.required))
        self.forbidden = self._flat(list(problem.forbidden))
        self.columns = np.full(self.size**2, -1, np.int32)
        self.integral = False
        self.highs = highspy.Highs()
        self.highs.setOptionValue("output_flag", False)
        self.highs.setOptionValue("mip_rel_gap", 0.0)
        self.highs.setOptionValue("presolve", "off")
        self.highs.changeObjectiveSense(highspy.ObjSense.kMaximize)
        self._add_variables(self._flat(wanted))

    def _flat(self, pairs: list[Pair]) -> NDArray[np.intp]:
        return np.array([i * self.size + j for i, j in pairs], np.intp)

    def _add_variables(self, pairs: NDArray[np.intp]) -> None:
        new = np.unique(pairs[self.columns[pairs] < 0])
        self.columns[new] = self.highs.getNumCol() + np.arange(len(new))
        lower, upper = np.isin(new, self.required), ~np.isin(new, self.forbidden)
        self.highs.addVars(len(new), lower.astype(float), upper.astype(float))
        self.highs.changeColsCost(len(new), self.columns[new], self.weights[new])

    def add_cuts(self, cuts: NDArray[np.intp]) -> None:
        self._add_variables(cuts.ravel())
        count = len(cuts)
        self.highs.addRows(
            count,
            np.full(count, -highspy.kHighsInf),
            np.ones(count),
            cuts.size,
            np.arange(0, cuts.size, 3, dtype=np.int32),
            self.columns[cuts.ravel()],
            np.tile([1.0, 1.0, -1.0], count),
        )

    def solve(self, deadline: float) -> tuple[bool, float]:
        """Return whether it was solved in time, and a bound on the objective."""
        highs = self.highs
        if self.integral:
            highs.clearSolver()  # or it first spends the time limit on mending the last solution
            count = highs.getNumCol()
            kinds = np.full(count, highspy.HighsVarType.kInteger)
            highs.changeColsIntegrality(count, np.arange(count, dtype=np.int32), kinds)
        # The simplex solver counts the time of earlier runs too; the integer solver does not.
        spent = 0.0 if self.integral else highs.getRunTime()
        highs.setOptionValue("time_limit", spent + max(0.0, deadline - time.monotonic()))
        highs.run()
        if highs.getModelStatus() == highspy.HighsModelStatus.kOptimal:
            return True, highs.getObjectiveValue()
        info = highs.getInfo()
        return False, info.mip_dual_bound if self.integral and info.valid else np.inf

    def values(self) -> NDArray[np.float64]:
        solution = np.append(self.highs.getSolution().col_value, 0.0)  # column -1 is that zero
        return solution[self.columns].reshape(self.size, self.size)
