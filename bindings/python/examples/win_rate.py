"""Lets the solver play the Gymnasium environment, and shows how often it wins."""

from minegrid import Solver
from minegrid.gym import MinesweeperEnv

GAMES = 200

env, solver, won = MinesweeperEnv(preset="intermediate"), Solver(), 0
for seed in range(GAMES):
    observation, info = env.reset(seed=seed)
    while move := solver.best_move(env.snapshot()):
        observation, _, _, _, info = env.step(move.row * observation.shape[1] + move.col)
    won += info["won"]
print(f"won {won} of {GAMES}: {won / GAMES:.0%}")
