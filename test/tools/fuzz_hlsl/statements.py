"""Statements and control flow.

What keeps a program defined, such as a loop's counter, shares a line with what needs it. So any
line, or any block, can be taken out again.
"""

from dataclasses import dataclass, replace

from . import exact, operators
from .expressions import Expressions
from .types import (
    BOOL,
    HALF,
    INT,
    MIN_FLOAT,
    UINT,
    Numeric,
    Type,
    declaration,
    has_bit_fields,
    leaves,
)
from .world import Parameter, Variable

Lines = list[str]
DEPTH = 2
MOST_NESTING = 3
MOST_TURNS = 3
# DXC writes broken bitcode for a step of a 16-bit float.
NO_STEPS = (BOOL, HALF, MIN_FLOAT)


@dataclass(frozen=True)
class Context:
    """Where a statement stands."""

    # The result of a function that must have no effects.
    result: Type | None = None
    nesting: int = 0
    is_in_loop: bool = False


def indented(lines: Lines) -> Lines:
    return ["  " + line for line in lines]


def show(variable: Variable) -> str:
    return " ".join(f"see({path});" for path, _ in leaves(variable.type, variable.name))


class Statements:
    def __init__(self, make: Expressions) -> None:
        self.make, self.world, self.random = make, make.world, make.random

    def statement(self, context: Context) -> Lines:
        simple = [self.declare, self.assign, self.update] * 2
        simple += [self.step, self.short_circuit, self.leave]
        if not context.result:
            simple += [self.observe, self.observe, self.observe, self.call, self.call]
        nested = [self.branch, self.branch, self.loop, self.loop, self.switch]
        rules = simple + nested * (context.nesting < MOST_NESTING)
        while not (lines := self.random.choice(rules)(context)):
            pass
        return lines

    def block(self, context: Context, *variables: Variable) -> Lines:
        inner = replace(context, nesting=context.nesting + 1)
        with self.world.scope(*variables):
            count = self.random.randint(1, 3)
            return indented(
                [line for _ in range(count) for line in self.statement(inner)]
            )

    def writable(self, context: Context) -> list[Variable]:
        """In a random order."""
        found = [
            variable
            for variable in self.world.variables
            if variable.is_writable and not (context.result and variable.is_global)
        ]
        return self.random.sample(found, len(found))

    def target(self, context: Context) -> tuple[str, Numeric] | None:
        for variable in self.writable(context):
            return self.make.places.numeric_within(variable, to_write=True)
        return None

    def declare(self, _: Context) -> Lines:
        variable = Variable(
            self.world.name("v"), self.world.type(), self.world.chance(0.85)
        )
        value = self.make.initializer(variable.type, DEPTH)
        self.world.variables.append(variable)
        qualifier = "" if variable.is_writable else "const "
        return [f"{qualifier}{declaration(variable.type, variable.name)} = {value};"]

    def assign(self, context: Context) -> Lines:
        for variable in self.writable(context):
            place = self.make.places.within(variable, to_write=True)
            if value := self.make.argument(place.type, DEPTH):
                return [f"{place} = {value};"]
        return []

    def update(self, context: Context) -> Lines:
        """A compound assignment."""
        if not (target := self.target(context)):
            return []
        place, held = target
        if held.scalar.is_float:
            value = self.make.into(held, DEPTH)
            changed = exact.small(exact.sum_of_products(place, held))
            return [
                f"{place} {self.random.choice('+-*')}= {value}; {place} = {changed};"
            ]
        # DXC writes broken bitcode where a float updates a matrix of integers.
        scalar = self.world.scalar(lambda it: len(held.shape) < 2 or not it.is_float)
        source = Numeric(scalar, self.make.shape_for(held.shape))
        value = self.make.of(source, DEPTH)
        if held.scalar == BOOL:
            bools = self.make.of(replace(source, scalar=BOOL), DEPTH)
            return [f"{place} {self.random.choice('&|^')}= {bools};"]
        if source.scalar.is_float:
            value = exact.fit_for(held.scalar, value)
            factor = self.random.choice([self.make.for_any_scalar(value), "0.5", "1.5"])
            return [f"{place} &= 7; {place} {self.random.choice('+*')}= {factor};"]
        # DXC divides a matrix in its own type, and not in the common one.
        divisions = "/%" if len(held.shape) < 2 or scalar == held.scalar else ""
        operator = self.random.choice([*"+-*&|^", *divisions, "<<", ">>"])
        operand = operators.divisor(self.make, value) if operator in "/%" else value
        if operator in ("<<", ">>") and len(held.shape) == 2:
            operand = f"{operand} & {operators.MATRIX_SHIFTS}"
        return [f"{place} {operator}= {operand};"]

    def step(self, context: Context) -> Lines:
        """An increment or a decrement, whose value goes to a new variable."""
        if not (target := self.target(context)) or target[1].scalar in NO_STEPS:
            return []
        place, held = target
        form = self.random.choice(["++{}", "--{}", "{}++", "{}--"])
        name = self.world.name("v")
        line = f"{held} {name} = {form.format(place)};"
        for changed in [name, place] if held.scalar.is_float else []:
            grown = exact.Value(
                changed, held, exact.SMALL_WHOLE + 1, exact.SMALL_FRACTION
            )
            line += f" {changed} = {exact.small(grown)};"
        self.world.variables.append(Variable(name, held))
        return [line]

    def short_circuit(self, _: Context) -> Lines:
        """An effect that HLSL 2021 skips, and earlier versions do not."""
        name, test = self.world.name("v"), self.make.condition(1)
        form = self.random.choice(
            ["{0} && ++{1}", "{0} || ({1} += 2)", "{0} ? {1}++ : 0"]
        )
        self.world.variables.append(Variable(name, Numeric(INT)))
        return [f"int {name} = 1; {form.format(test, name)};"]

    def leave(self, context: Context) -> Lines:
        ways = ["break", "continue"] * context.is_in_loop
        if context.result and (value := self.make.argument(context.result, 1)):
            ways.append(f"return {value}")
        return (
            [f"if ({self.make.condition(1)}) {self.random.choice(ways)};"]
            if ways
            else []
        )

    def observe(self, _: Context) -> Lines:
        """`see` has an overload for each scalar, so this shows the type too."""
        if self.world.variables and self.world.chance(0.3):
            return [show(self.random.choice(self.world.variables))]
        value = self.make.of(self.world.numeric(), DEPTH + 1)
        path, _scalar = self.random.choice(list(leaves(value.type)))
        return [f"see(({value}){path});"]

    def call(self, context: Context) -> Lines:
        functions = [it for it in self.world.functions if not it.result]
        if not functions:
            return []
        function = self.random.choice(functions)
        # No two arguments that are written overlap, and the function cannot see them otherwise.
        free = [it for it in self.writable(context) if not it.is_global]
        lines, arguments = [], []
        for parameter in function.parameters:
            if parameter.direction == "in":
                argument = self.make.argument(parameter.type, 1)
            else:
                argument = self.take_place(free, parameter)
            if not argument:
                variable = Variable(argument := self.world.name("v"), parameter.type)
                value = self.make.initializer(variable.type, 1)
                lines.append(f"{declaration(variable.type, argument)} = {value};")
                self.world.variables.append(variable)
            arguments.append(argument)
        return [*lines, f"{function.name}({', '.join(arguments)});"]

    def take_place(self, free: list[Variable], parameter: Parameter) -> str | None:
        """A place for an `out` or `inout` argument, which may be converted both ways."""
        wanted = parameter.type
        for variable in free:
            place = self.make.places.within(variable, to_write=True)
            found = place.type
            converts = (
                isinstance(found, Numeric)
                and isinstance(wanted, Numeric)
                and found.shape == wanted.shape
                and found.scalar.takes_any(wanted.scalar)
                and wanted.scalar.takes_any(found.scalar)
            )
            if (found == wanted or converts) and not has_bit_fields(variable.type):
                free.remove(variable)
                return place.text
        return None

    def branch(self, context: Context) -> Lines:
        hint = self.random.choice(["", "", "[branch] ", "[flatten] "])
        lines = [f"{hint}if ({self.make.condition(DEPTH)}) {{", *self.block(context)]
        if self.world.chance(0.5):
            lines += ["} else {", *self.block(context)]
        return [*lines, "}"]

    def loop(self, context: Context) -> Lines:
        name, test = self.world.name("i"), self.make.condition(1)
        turns = self.random.randint(1, MOST_TURNS)
        counted = f"for (int {name} = 0; {name} < {turns}; ++{name}) {{"
        head, tail = self.random.choice(
            [
                (counted, "}"),
                (f"[unroll] {counted}", "}"),
                (
                    f"[loop] for (int {name} = {self.make.index(turns + 1)}; {name}; {name}--) {{",
                    "}",
                ),
                (f"int {name} = 0; while ({name}++ < {turns} && {test}) {{", "}"),
                (f"int {name} = 0; do {{", f"}} while (++{name} < {turns} && {test});"),
            ]
        )
        counter = Variable(name, Numeric(INT), is_writable=False)
        return [head, *self.block(replace(context, is_in_loop=True), counter), tail]

    def switch(self, context: Context) -> Lines:
        selector = self.make.of(Numeric(self.random.choice([INT, UINT])), 1)
        labels = ["default", *(f"case {number}" for number in range(4))]
        cases = []
        chosen = self.random.sample(labels, self.random.randint(1, 3))
        for label, following in zip(chosen, [*chosen[1:], ""], strict=True):
            # The translator misreads a switch that falls into or out of its default.
            may_fall = "default" not in (label, following)
            end = "}" if may_fall and self.world.chance(0.5) else "} break;"
            cases += [f"{label}: {{", *self.block(context), end]
        return [f"switch ({selector} & 3) {{", *indented(cases), "}"]
