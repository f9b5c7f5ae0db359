"""Attractors by brute force, for the networks of boolean_networks.py.

`held` gives the variables that are held at a value. A state is a tuple in the network's order.
"""

import itertools
from collections import Counter
from functools import reduce
from operator import and_, or_

from .boolean_networks import evaluate

FREE = "*"


def all_states(network, held):
    return itertools.product(*([held[n]] if n in held else [0, 1] for n in network.functions))


def successor(network, history, held):
    """The next state, from the past ones with the newest first."""
    place = {name: index for index, name in enumerate(network.functions)}

    def protein(gene, age):
        newest = age + network.timing(gene, "translation")
        lifespan = range(network.timing(gene, "protein"))
        return any(history[newest + older][place[gene]] for older in lifespan)

    def transcribed(gene, age):
        age += network.timing(gene, "transcription") - 1
        return evaluate(network.functions[gene], lambda name, lag: protein(name, age + lag))

    def expressed(gene):
        if gene in held:
            return held[gene]
        if network.functions[gene] is None:
            return history[0][place[gene]]
        return int(any(transcribed(gene, age) for age in range(network.timing(gene, "mrna"))))

    return tuple(map(expressed, network.functions))


def rotated_to_least(cycle):
    return min(tuple(cycle[start:] + cycle[:start]) for start in range(len(cycle)))


def synchronous_basins(network, held, memory=1):
    """For each cycle, how many histories of `memory` states lead to it."""
    destinations = {}
    for history in itertools.product(list(all_states(network, held)), repeat=memory):
        path = {}
        while history not in destinations and history not in path:
            path[history] = len(path)
            history = (successor(network, history, held), *history[:-1])
        cycle = destinations.get(history) or rotated_to_least(
            [passed[0] for passed in list(path)[path[history] :]]
        )
        destinations.update(dict.fromkeys(path, cycle))
    return Counter(destinations.values())


def successor_table(network):
    """For a network without delays, with variable v as bit v of a state."""
    states = range(1 << len(network.functions))
    everywhere = (1 << len(states)) - 1
    columns = {
        name: int(("1" * (1 << bit) + "0" * (1 << bit)) * (len(states) >> bit + 1), 2)
        for bit, name in enumerate(network.functions)
    }

    def column_of(formula):
        if formula[0] == "!":
            return everywhere ^ column_of(formula[1])
        if formula[0] in ("&", "|"):
            return reduce(and_ if formula[0] == "&" else or_, map(column_of, formula[1]))
        return columns[formula[1]]

    digits = [f"{column_of(f):0{len(states)}b}"[::-1] for f in network.functions.values()]
    return [int("".join(state), 2) for state in zip(*reversed(digits), strict=True)]


def ranked_basins(network):
    """The basin and least state of each cycle, the largest basin first."""
    successors = successor_table(network)
    destinations = {}
    for state in range(len(successors)):
        path = {}
        while state not in destinations and state not in path:
            path[state] = len(path)
            state = successors[state]
        least = destinations[state] if state in destinations else min(list(path)[path[state] :])
        destinations.update(dict.fromkeys(path, least))
    basins = Counter(destinations.values())
    return sorted(((basins[least], least) for least in basins), key=lambda b: (-b[0], b[1]))


def fixed_points(network, held, memory=1):
    states = all_states(network, held)
    return {state for state in states if successor(network, [state] * memory, held) == state}


def minimal_trap_spaces(network, held):
    """Each is the smallest trap space around any of its states."""
    successors = {state: successor(network, [state], held) for state in all_states(network, held)}

    def states_in(space):
        return itertools.product(*([0, 1] if value == FREE else [value] for value in space))

    widened = {}

    def trap_space_around(space):
        if space not in widened:
            columns = zip(space, *(successors[state] for state in states_in(space)), strict=True)
            wider = tuple(column[0] if len(set(column)) == 1 else FREE for column in columns)
            widened[space] = space if wider == space else trap_space_around(wider)
        return widened[space]

    return {
        space
        for space in set(map(trap_space_around, successors))
        if all(trap_space_around(state) == space for state in states_in(space))
    }


def asynchronous_fates(network, starts, held):
    """The mean of each variable in the long run, from the Markov chain over all states."""
    names = list(network.functions)
    moves = {}
    for state in all_states(network, held):
        updated = successor(network, [state], held)
        moves[state] = [(*state[:i], updated[i], *state[i + 1 :]) for i in range(len(names))]
    chances = Counter({start: 1 / len(starts) for start in starts})
    for _ in range(300):
        # Staying put half of the time changes no long-run mean, and evens out periods.
        following = Counter({state: chance / 2 for state, chance in chances.items()})
        for state, chance in chances.items():
            for after in moves[state]:
                following[after] += chance / len(names) / 2
        chances = following
    return {n: sum(p * state[i] for state, p in chances.items()) for i, n in enumerate(names)}
