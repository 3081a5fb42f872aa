from tests.support.samples import SAMPLES, event_of, function_of, sample_tenant, succeeded, trigger_of


def test_every_route_stream_and_schedule_has_a_sample(stack):
    found = {(function_of(sample), trigger_of(event_of(sample))) for sample in SAMPLES}
    routes = {(r.function, f"{r.method} {r.path}") for r in stack.template.routes if r.path != "/{proxy+}"}
    streams = {(mapping.function, "stream") for mapping in stack.template.mappings}
    streams.add(("CourierFunction", "notifier"))
    assert found == routes | streams | {(schedule.function, "schedule") for schedule in stack.template.schedules}


def test_every_sample_is_handled(open_stack):
    with open_stack() as stack, stack.paused():
        tenant = sample_tenant(stack)
        stack.take("AggregatorFunction"), stack.take("SweeperFunction")
        results = {sample: stack.invoke(function_of(sample), event_of(sample)) for sample in SAMPLES}

        assert {sample: result for sample, result in results.items() if not succeeded(result)} == {}
        assert "bob" in {record["feedbackUserId"] for record in tenant.live()}  # only the stream's sample names him
