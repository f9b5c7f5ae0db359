"""Checks that rules are a context's stem base, for contexts too large for NextClosure.

A Python integer holds one bit for each of many sets, so a rule is applied to all of them at once.
"""

from functools import reduce
from operator import and_


class Sets:
    """Sets of attributes, kept as the members that have each attribute."""

    def __init__(self, attributes, sets):
        self.all = 2 ** len(sets) - 1
        self.having = {
            name: int("0" + "".join("01"[name in one] for one in reversed(sets)), 2)
            for name in attributes
        }

    def holding(self, attributes):
        return reduce(and_, (self.having[name] for name in attributes), self.all)

    def shared_by(self, members):
        return {name for name, having in self.having.items() if members & ~having == 0}

    def close_under(self, rules):
        before = None
        while before != self.having:
            before = dict(self.having)
            for _, premise, conclusion in rules:
                if firing := self.holding(premise):
                    for name in conclusion:
                        self.having[name] |= firing


def assert_is_stem_base(attributes, rows, rules, generator):
    """Each premise must be a pseudo-intent. That none is missing is tried on many sets."""
    rules = sorted(rules, key=lambda rule: (-rule[0], sorted(rule[1])))
    objects = Sets(attributes, rows)
    premises = Sets(attributes, [premise for _, premise, _ in rules])
    for index, (support, premise, conclusion) in enumerate(rules):
        extent = objects.holding(premise)
        assert conclusion and support == extent.bit_count()
        assert objects.shared_by(extent) == premise | conclusion
        assert premises.holding(premise) & ~premises.holding(conclusion) == 1 << index

    # A missing premise mostly differs from one that is there by an attribute or two.
    trials = [set(generator.sample(attributes, generator.randrange(5))) for _ in range(500)]
    for _, premise, _ in generator.choices(rules, k=1500):
        kept = generator.sample(sorted(premise), max(0, len(premise) - generator.randint(1, 2)))
        trials.append({*kept, generator.choice(attributes)})
    derived = Sets(attributes, trials)
    derived.close_under(rules)
    closures = [objects.shared_by(objects.holding(trial)) for trial in trials]
    assert derived.having == Sets(attributes, closures).having
