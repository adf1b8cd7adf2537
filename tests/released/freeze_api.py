"""Prints Rust that compiles only while a crate keeps its public API, from rustdoc's JSON.

    python freeze_api.py CRATE.json [--uses OTHER.json...] [--without SMALLER.json]

`--uses` names the workspace's crates whose types it mentions. `--without` leaves out what a build
with fewer features has. This reads the JSON of Rust 1.95.
"""

import argparse
import json
import re
from collections import Counter, defaultdict
from pathlib import Path

# Unstable, and so not to be named.
UNSTABLE = {"Freeze", "StructuralPartialEq", "TrivialClone", "UnsafeUnpin"}
# Where a dependency's items are reached, if not at its root.
ROOTS = {
    "glam": "wave_core::glam",
    "serde_core": "serde",
    "wgpu": "wave_gpu::wgpu",
    "wgpu_types": "wave_gpu::wgpu",
}


def variant(value):
    """The name and contents of one of rustdoc's enums."""
    return (value, None) if isinstance(value, str) else next(iter(value.items()))


class Crate:
    def __init__(self, file):
        self.json = json.loads(Path(file).read_text())
        root = self.item(self.json["root"])
        self.name, self.public = root["name"], defaultdict(list)
        self.walk(root, self.name)

    def item(self, number):
        return self.json["index"].get(str(number))

    def defined_at(self, number):
        return tuple(self.json["paths"][str(number)]["path"])

    def walk(self, module, prefix):
        """Finds each item's public paths, through re-exports."""
        for item in map(self.item, module["inner"]["module"]["items"]):
            name, number = item["name"], item["id"]
            if use := item["inner"].get("use"):
                name, number, item = use["name"], use["id"], self.item(use["id"])
                if use["is_glob"]:
                    self.walk(item, prefix)
                    continue
            elif "extern_crate" in item["inner"]:
                continue
            self.public[number].append(f"{prefix}::{name}")
            if item and item["crate_id"] == 0 and "module" in item["inner"]:
                self.walk(item, f"{prefix}::{name}")


class Printer:
    """Each line stands alone, and marks its paths «so», for `shorten`."""

    def __init__(self, crate, others):
        self.crate, self.own, self.elided = crate, None, None
        self.known = {
            one.defined_at(number): min(paths, key=len)
            for one in [crate, *others]
            for number, paths in one.public.items()
            if str(number) in one.json["paths"]
        }

    def name(self, number):
        path = self.crate.defined_at(number)
        if path in self.known:
            return f"«{self.known[path]}»"
        if path[0] in ("core", "alloc", "std", "proptest"):
            return f"«{path[0].replace('alloc', 'std')}::{path[1]}::{path[-1]}»"
        if path[0].startswith("wave_"):
            raise LookupError(path)
        return f"«{ROOTS.get(path[0], path[0])}::{path[-1]}»"

    def lifetime(self, name):
        return self.elided if name in (None, "'_") and self.elided else name

    def types(self, types):
        return ", ".join(map(self.type, types))

    def path(self, path, more=()):
        kind, args = variant(path["args"] or "none")
        if kind == "parenthesized":
            outer, self.elided = self.elided, None
            output = f" -> {self.type(args['output'])}" if args["output"] else ""
            text, self.elided = f"({self.types(args['inputs'])}){output}", outer
            return self.name(path["id"]) + text
        parts = []
        for kind, value in map(variant, args["args"] if args else []):
            how = {"lifetime": self.lifetime, "type": self.type, "const": lambda c: c["expr"]}
            parts.append(how[kind](value))
        for one in args["constraints"] if args else []:
            parts.append(f"{one['name']} = {self.type(one['binding']['equality']['type'])}")
        parts += more
        return self.name(path["id"]) + (f"<{', '.join(parts)}>" if parts else "")

    def bound(self, bound):
        kind, value = variant(bound)
        if kind == "outlives":
            return self.lifetime(value)
        if kind == "use":
            return f"use<{', '.join(self.lifetime(variant(one)[1]) for one in value)}>"
        return "?" * (value["modifier"] == "maybe") + self.path(value["trait"])

    def bounds(self, bounds):
        return " + ".join(map(self.bound, bounds))

    def type(self, type):
        kind, value = variant(type)
        match kind:
            case "primitive" | "generic":
                return self.own if value == "Self" else value
            case "resolved_path":
                return self.path(value)
            case "tuple":
                return f"({self.types(value)}{',' * (len(value) == 1)})"
            case "slice":
                return f"[{self.type(value)}]"
            case "array":
                return f"[{self.type(value['type'])}; {value['len']}]"
            case "borrowed_ref":
                words = self.lifetime(value["lifetime"]), "mut" * value["is_mutable"]
                return "&" + " ".join(filter(None, [*words, self.type(value["type"])]))
            case "impl_trait":
                return f"impl {self.bounds(value)}"
            case "dyn_trait":
                parts = [self.path(one["trait"]) for one in value["traits"]]
                parts += filter(None, [value["lifetime"]])
                return f"dyn {parts[0]}" if len(parts) == 1 else f"(dyn {' + '.join(parts)})"
            case "qualified_path":
                trait = f" as {self.path(value['trait'])}" if value["trait"]["path"] else ""
                return f"<{self.type(value['self_type'])}{trait}>::{value['name']}"
            case "function_pointer":
                output = value["sig"]["output"]
                inputs = self.types(type for _, type in value["sig"]["inputs"])
                return f"fn({inputs})" + (f" -> {self.type(output)}" if output else "")
        raise NotImplementedError(kind)

    def generics(self, *lists, first=()):
        """The parameters in their brackets, the `where` clause, and the names of the types."""
        lifetimes, others, names, clauses = list(first), [], [], []
        for param in (param for one in lists for param in one["params"]):
            name, (kind, value) = param["name"], variant(param["kind"])
            if kind == "lifetime":
                lifetimes.append(name)
            elif kind == "const":
                others.append(f"const {name}: {self.type(value['type'])}")
                names.append(name)
            elif not value["is_synthetic"]:
                others.append(f"{name}: {self.bounds(value['bounds'])}".removesuffix(": "))
                names.append(name)
        for clause in (clause for one in lists for clause in one["where_predicates"]):
            clause = clause["bound_predicate"]
            clauses.append(f"{self.type(clause['type'])}: {self.bounds(clause['bounds'])}")
        params = f"<{', '.join(lifetimes + others)}>".replace("<>", "")
        return params, f" where {', '.join(clauses)}" if clauses else "", names

    def function(self, item, callee, *outer):
        """A function with the released signature, which calls today's."""
        value = item["inner"]["function"]
        inputs, output = value["sig"]["inputs"], value["sig"]["output"]
        types = [self.type(type) for _, type in inputs]
        borrows = bool(inputs) and inputs[0][0] == "self" and re.match("&[^']", types[0])
        self.elided = "'s" if borrows else None
        result, self.elided = f" -> {self.type(output)}" if output else "", None
        if borrows := "'s" in re.findall(r"'\w+", result) and borrows:
            types[0] = "&'s " + types[0][1:]
        params, clause, _ = self.generics(*outer, value["generics"], first=["'s"] * bool(borrows))
        if explicit := self.generics(value["generics"])[2]:
            callee += f"::<{', '.join(explicit)}>"
        names = "abcdefghijklmnop"[: len(types)]
        given = ", ".join(f"{name}: {type}" for name, type in zip(names, types, strict=True))
        head = "const " * value["header"]["is_const"] + "async " * value["header"]["is_async"]
        call = f"{callee}({', '.join(names)})" + ".await" * value["header"]["is_async"]
        return f"item!({head}fn f{params}({given}){result}{clause} {{ {call} }});"

    def fields(self, item, kind):
        """The names and types of the public fields, and whether those are all that it may have."""
        kind, value = variant(kind)
        numbers = value if isinstance(value, list) else value["fields"] if value else []
        hidden = None in numbers or isinstance(value, dict) and value["has_stripped_fields"]
        fields = map(self.crate.item, (number for number in numbers if number is not None))
        fields = [f"{one['name']}: {self.type(one['inner']['struct_field'])}" for one in fields]
        return ", ".join(fields), not hidden and "non_exhaustive" not in item["attrs"]

    def data(self, item, name):
        kind, value = variant(item["inner"])
        params = self.generics(value["generics"])[0]
        lifetimes = f"[{params[1:-1]}] " if params else ""
        if kind == "struct":
            cases = [(item, name, value["kind"])]
        else:
            variants = list(map(self.crate.item, value["variants"]))
            cases = [(v, f"{name}::{v['name']}", v["inner"]["variant"]["kind"]) for v in variants]
            if "non_exhaustive" not in item["attrs"] and not value["has_stripped_variants"]:
                yield f"only_variants!({name}: {', '.join(one['name'] for one in variants)});"
            if all(case[2] == "plain" for case in cases):
                yield f"numbered!({name}: {', '.join(numbered(variants))});"
                return
        for one, path, layout in cases:
            fields, whole = self.fields(one, layout)
            if fields or one is not item:
                macro = "only_fields" if whole else "fields"
                yield f"{macro}!({lifetimes}{path} {{ {fields} }});".replace("{  }", "{}")

    def impls(self, numbers):
        traits = defaultdict(list)
        for block in (self.crate.item(number)["inner"]["impl"] for number in numbers):
            if block["blanket_impl"] or block["is_negative"]:
                continue
            self.own = self.type(block["for"])
            members = [self.crate.item(number) for number in block["items"]]
            if not block["trait"]:
                if "'_" in self.own:
                    self.own = self.own.replace("'_", "'o")
                    block["generics"]["params"].append({"name": "'o", "kind": "lifetime"})
                for member in members:
                    yield self.member(member, f"<{self.own}>", block["generics"])
            elif self.crate.defined_at(block["trait"]["id"])[-1] not in UNSTABLE:
                types = [one for one in members if "assoc_type" in one["inner"]]
                types = [
                    f"{t['name']} = {self.type(t['inner']['assoc_type']['type'])}" for t in types
                ]
                try:
                    trait = self.path(block["trait"], types)
                except LookupError:
                    continue  # The trait is private.
                traits[(self.own, *self.generics(block["generics"])[:2])].append(trait)
        for (own, params, clause), names in traits.items():
            params = f"[{params[1:-1]}] " if params else ""
            clause = f", [{clause.strip()}]" if clause else ""
            yield f"implements!({params}{own}, [{' + '.join(names)}]{clause});"

    def member(self, item, owner, *outer):
        path = re.sub(r"^<(«[^»]*»)>", r"\1", f"{owner}::{item['name']}")
        if "function" in item["inner"]:
            return self.function(item, path, *outer)
        return f"const _: {self.type(item['inner']['assoc_const']['type'])} = {path};"

    def lines(self):
        for number, paths in sorted(self.crate.public.items(), key=lambda entry: entry[1]):
            item = self.crate.item(number)
            own = item and item["crate_id"] == 0
            kind, value = variant(item["inner"]) if own else ("module", None)
            if len(paths) > 1 or kind == "module":
                yield from (f"use {path} as _;" for path in paths)
            name = self.name(number) if kind != "module" else None
            match kind:
                case "module":
                    pass
                case "function":
                    yield self.function(item, name)
                case "constant":
                    yield f"const _: {self.type(value['type'])} = {name};"
                case "type_alias":
                    yield f"item!(fn f(a: {name}) -> {self.type(value['type'])} {{ a }});"
                case "struct" | "enum":
                    yield from self.data(item, name)
                    yield from self.impls(value["impls"])
                case "trait":
                    # Only calls are covered, which is enough for a sealed trait.
                    self.own = f"impl {name}"
                    for member in map(self.crate.item, value["items"]):
                        yield self.member(member, name)
                case _:
                    raise NotImplementedError(f"{kind} {paths}")


def numbered(variants):
    number = -1
    for one in variants:
        given = one["inner"]["variant"]["discriminant"]
        number = int(given["value"]) if given else number + 1
        yield f"{one['name']} = {number}"


def shorten(text):
    """Imports each path whose last name is unique, and writes only that name."""
    paths = set(re.findall("«(.*?)»", text))
    counts = Counter(path.rpartition("::")[2] for path in paths)
    modules = defaultdict(list)
    for path in sorted(paths):
        module, _, name = path.rpartition("::")
        if counts[name] == 1 or module in ("core::result", "wave_core"):
            text = text.replace(f"«{path}»", name)
            modules[module].append(name)
    uses = "".join(f"use {module}::{{{', '.join(names)}}};\n" for module, names in modules.items())
    uses = re.sub(r"\{(\w+)\}", r"\1", uses)
    return f"{uses}\n{re.sub('[«»]', '', text)}"


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("crate", type=Crate)
    parser.add_argument("--uses", type=Crate, nargs="*", default=[])
    parser.add_argument("--without", type=Crate)
    args = parser.parse_args()
    left_out = set(Printer(args.without, args.uses).lines()) if args.without else set()
    lines = dict.fromkeys(Printer(args.crate, args.uses).lines())
    print("// Written by freeze_api.py from a release. Never edit it.\n")
    print(shorten("\n".join(line for line in lines if line not in left_out)))
