"""Schemathesis on the REST API, in process. Each operation starts from its lines in tests/cardsite/routes,
which give it real ids and a user who may call it. Every request is undone, with its count in any throttle."""

import json
import re
from collections import defaultdict
from contextlib import suppress
from itertools import islice
from urllib.parse import parse_qsl

import hypothesis
import requests
import schemathesis
from django.core.files.uploadedfile import SimpleUploadedFile
from hypothesis import strategies as st
from hypothesis.errors import Unsatisfiable
from schemathesis.core.failures import FailureGroup
from schemathesis.specs.openapi import checks

from tests.cardsite.routes import USERS
from tests.cardsite.world import ROUTES, is_json, undone
from tests.fuzzing import values
from tests.fuzzing.findings import Findings

CHECKS = [
    schemathesis.checks.not_a_server_error,
    checks.status_code_conformance,
    checks.content_type_conformance,
    checks.response_schema_conformance,
]


class ApiFuzzer:
    def __init__(self, world):
        self.world, self.findings = world, Findings()
        self.document = world.client("visitor").get("/api/v1/schema/?format=json").json()
        schema = schemathesis.openapi.from_dict(self.document)
        self.operations = [each.ok() for each in schema.get_all_operations()]
        self.lines = defaultdict(list)
        for line, allowed, data in ROUTES:
            method, path, _ = world.filled(line, {})
            if path.startswith("/api/") and allowed & USERS:
                role = "owner" if "owner" in allowed else min(allowed & USERS)
                self.lines[self.operation_at(method, path).label].append((role, line, data))

    def operation_at(self, method, path):
        path = path.partition("?")[0]
        fitting = [
            each
            for each in self.operations
            if each.method.upper() == method and re.fullmatch(re.sub(r"\{\w+\}", "[^/]+", each.path), path)
        ]
        return min(fitting, key=lambda each: each.path.count("{"))

    def send_as_written(self, operation):
        for line in self.lines[operation.label]:
            self.send(operation, line)

    def send_generated(self, operation, *, count, seed):
        """What schemathesis makes of the document, valid and not: whole, or some fields over a good body."""
        modes = schemathesis.GenerationMode
        cases = st.one_of(operation.as_strategy(generation_mode=mode) for mode in modes)

        @hypothesis.seed(seed)
        @hypothesis.settings(
            max_examples=count,
            phases=[hypothesis.Phase.generate],
            suppress_health_check=list(hypothesis.HealthCheck),
            database=None,
            deadline=None,
        )
        @hypothesis.given(cases, st.randoms(use_true_random=True))
        def send(case, chance):
            line, body, query = chance.choice(self.lines[operation.label]), case.body, case.query or {}
            if isinstance(body, dict) and chance.random() < 0.7:
                some = chance.sample(sorted(body), min(len(body), chance.randint(1, 2)))
                self.send(operation, line, lambda good: good | {key: body[key] for key in some}, query)
            else:
                self.send(operation, line, (lambda _: body) if case.media_type else None, query)

        with suppress(Unsatisfiable):
            send()

    def hostile_requests(self, operation):
        """Each hostile value as the body, in each field that the document names, and in each nested one."""
        definition = operation.definition.raw
        for line in self.lines[operation.label]:
            for name in (each["name"] for each in definition.get("parameters", ()) if each["in"] == "query"):
                yield from ((operation, line, None, {name: word}) for word in values.WORDS)
            if "requestBody" in definition:
                content = next(iter(definition["requestBody"]["content"].values()))
                good = self.world.filled(*line[1:])[2]
                for place, shape in islice(self.places_in(content["schema"], good), 60):
                    yield from ((operation, line, _putting(new, place), {}) for new in values.suiting(shape))

    def places_in(self, shape, good, place=()):
        """Each with its schema, and before those inside it."""
        while inner := shape.get("allOf") or shape.get("oneOf") or "$ref" in shape:
            shape = values.at(self.document, shape["$ref"].split("/")[1:]) if inner is True else inner[0]
        yield place, shape
        if isinstance(good, dict):
            fields = shape.get("properties", {})
            for name in {**good, **fields}:
                yield from self.places_in(fields.get(name, {}), good.get(name), (*place, name))
        elif isinstance(good, list) and good:
            yield from self.places_in(shape.get("items", {}), good[0], (*place, 0))

    def send(self, operation, line, change=None, query=()):
        role, *written = line
        method, path, good = self.world.filled(*written)
        path, _, asked = path.partition("?")
        body, query = change(good) if change else good, dict(parse_qsl(asked)) | dict(query)
        url = requests.Request(method, f"http://testserver{path}", params=_as_form(query)).prepare()
        client, example = self.world.client(role, by_token=True), (url.path_url, _difference(body, good))
        with self.findings.trying(operation.label, example), undone():
            if is_json(path, good) or not isinstance(body, dict):
                sent = "" if method == "GET" else json.dumps(body, default=repr)
                response = client.generic(method, url.path_url, sent, "application/json")
            else:
                response = getattr(client, method.lower())(url.path_url, _as_form(body))
            self.findings.accepted[operation.label] += response.status_code < 300
            self.check(operation, response, url, example)

    def check(self, operation, response, request, example):
        headers = {name: [value] for name, value in response.items()}
        answer = schemathesis.Response(response.status_code, headers, response.getvalue(), request, 0, False)
        case = operation.Case(path_parameters=dict.fromkeys(re.findall(r"\{(\w+)\}", operation.path), "x"))
        try:
            case.validate_response(answer, checks=CHECKS)
        except FailureGroup as group:
            for failure in group.exceptions:
                place = getattr(failure, "schema_path", "")
                self.findings.add(f"{operation.label}: {failure.title} {place}", (failure.message, example))


def _putting(new, place):
    return lambda good: values.replaced(good, place, new)


def _difference(body, good):
    return {k: v for k, v in body.items() if v is not good.get(k)} if isinstance(body, dict) else body


def _as_form(fields):
    def part(value):
        if isinstance(value, list):
            return [part(each) for each in value if not isinstance(each, list)]
        return (
            value if isinstance(value, SimpleUploadedFile) else str(value).encode(errors="replace").decode()
        )

    return {ascii(name)[1:-1]: part(value) for name, value in fields.items()}
