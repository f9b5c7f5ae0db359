"""Rule models by their definition: an average over every throw of the coins."""

import itertools
import math
from dataclasses import dataclass, field, replace


@dataclass(frozen=True)
class Rule:
    condition: object  # True, a name, ("!", part), or ("&" or "|", part, part, ...)
    target: str
    towards: float
    rate: float


@dataclass(frozen=True)
class Fix:
    target: str
    value: float
    first: int = 0
    last: int = 10**6


@dataclass(frozen=True)
class Model:
    initial: dict
    rules: list
    decay: float
    steps: int
    fixes: list = field(default_factory=list)  # the first that applies wins

    def text(self):
        lines = ["model rules", f"steps {self.steps}", f"decay {self.decay}"]
        lines += [f"interaction {name} = {value}" for name, value in self.initial.items()]
        lines += [f"fix {f.target} = {f.value} during {f.first}..{f.last}" for f in self.fixes]
        lines += [
            f"rule r{i}: {written(rule.condition)} -> {rule.target} "
            f"to {rule.towards} at {rule.rate}"
            for i, rule in enumerate(self.rules)
        ]
        return "\n".join(lines) + "\n"

    def partners_of(self, component):
        return [name for name in self.initial if component in name.split(":")]

    def with_fix(self, fix):
        return replace(self, fixes=[fix, *self.fixes])

    def without(self, *components):
        held = [Fix(name, 0) for component in components for name in self.partners_of(component)]
        return replace(self, fixes=held + self.fixes)

    def knocked_down(self, component, fraction):
        def scaled(name, value):
            return value * (1 - fraction) if name in self.partners_of(component) else value

        return replace(
            self,
            initial={name: scaled(name, value) for name, value in self.initial.items()},
            rules=[replace(rule, towards=scaled(rule.target, rule.towards)) for rule in self.rules],
            fixes=[replace(fix, value=scaled(fix.target, fix.value)) for fix in self.fixes],
        )


def written(condition):
    if condition is True:
        return "true"
    if isinstance(condition, str):
        return condition
    operator, *parts = condition
    if operator == "!":
        return f"!({written(parts[0])})"
    return "(" + f" {operator} ".join(map(written, parts)) + ")"


def sources_of(condition):
    if condition is True:
        return set()
    if isinstance(condition, str):
        return {condition}
    return set().union(*map(sources_of, condition[1:]))


def holds(condition, coins):
    if condition is True:
        return True
    if isinstance(condition, str):
        return coins[condition]
    operator, *parts = condition
    if operator == "!":
        return not holds(parts[0], coins)
    return (all if operator == "&" else any)(holds(part, coins) for part in parts)


def outcomes_of(model, target):
    """For each throw of the coins that matter to a target, the moves that it then makes."""
    rules = [rule for rule in model.rules if rule.target == target]
    sources = sorted(set().union(*(sources_of(rule.condition) for rule in rules)))
    for throw in itertools.product([False, True], repeat=len(sources)):
        coins = dict(zip(sources, throw, strict=True))
        moves = [(rule.rate, rule.towards) for rule in rules if holds(rule.condition, coins)]
        yield coins, moves or [(model.decay, model.initial[target])]


def expected_value(outcomes, value, state):
    return sum(
        math.prod(state[name] if is_up else 1 - state[name] for name, is_up in coins.items())
        * sum((1 - rate) * value + rate * towards for rate, towards in moves)
        / len(moves)
        for coins, moves in outcomes
    )


def simulate(model):
    """The time course of each interaction."""
    outcomes = {name: list(outcomes_of(model, name)) for name in model.initial}
    states = []
    state = dict(model.initial)
    for step in range(model.steps + 1):
        for fix in reversed(model.fixes):
            if fix.first <= step <= fix.last:
                state[fix.target] = fix.value
        states.append(state)
        state = {name: expected_value(outcomes[name], state[name], state) for name in state}
    return {name: [state[name] for state in states] for name in model.initial}


def random_condition(draw, names, depth):
    if depth == 0 or draw.random() < 0.25:
        name = draw.choice(names)
        return ("!", name) if draw.random() < 0.3 else name
    if draw.random() < 0.15:
        return ("!", random_condition(draw, names, depth - 1))
    parts = [random_condition(draw, names, depth - 1) for _ in range(draw.randint(2, 3))]
    return (draw.choice("&&|"), *parts)


def random_conjunction(draw, names, most_literals):
    sources = draw.sample(names, draw.randint(1, most_literals))
    return ("&", *(("!", name) if draw.random() < 0.3 else name for name in sources))


def random_resting_model(draw, size=10):
    """Most interactions start at 0 or 1, and many rules keep them there. All have one rate."""
    names = [f"a{i}:b{i}" for i in range(size)]
    initial = {name: draw.choice([0, 0, 1, 1, 0.5]) for name in names}
    rate = round(draw.uniform(0.1, 0.9), 2)
    rules = [
        Rule(random_conjunction(draw, names, 2), name, draw.choice([0, 1, initial[name]]), rate)
        for name in names
        for _ in range(draw.randint(0, 4))
    ]
    fixes = [Fix(names[0], draw.choice([0, 1]), 0, draw.choice([2, 10**6]))]
    return Model(initial, rules, 0.3, 7, fixes)


def random_model(draw, size=6, most_rules=4, steps=8):
    """Components p0, p1, ... are each a partner in several interactions."""
    pairs = draw.sample(list(itertools.combinations(range(size), 2)), size)
    names = [f"p{left}:p{right}" for left, right in pairs]

    def share():
        return draw.choice([0, 1, round(draw.random(), 3), round(draw.random(), 3)])

    def condition():
        if draw.random() < 0.1:
            return True
        if draw.random() < 0.6:
            return random_conjunction(draw, names, draw.choice([1, 2, 2, size]))
        return random_condition(draw, names, 2)

    rules = [
        Rule(condition(), target, share(), share())
        for target in names
        for _ in range(draw.randint(0, most_rules))
    ]
    draw.shuffle(rules)
    fixes = [Fix(names[0], share(), 2, 4), Fix(names[0], share(), 3, 6)]
    return Model({name: share() for name in names}, rules, draw.uniform(0.05, 0.9), steps, fixes)
