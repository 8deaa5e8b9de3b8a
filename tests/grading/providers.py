"""What each provider refuses, for the local server to play. Each returns an error, or None for a request it takes."""

import json

from tests.grading.model_server import error


def refused(message, param=None):
    return 400, {"error": {"message": message, "type": "invalid_request_error", "param": param}}, {}


def form_of(body):
    return body.get("response_format", {}).get("type")


def openai_plain(body):
    if unknown := body.keys() & {"reasoning_effort", "thinking"}:
        return refused(f"Unrecognized request argument supplied: {min(unknown)}")
    return None


def openai_reasoning(*efforts):
    def check(body):
        effort = body.get("reasoning_effort", "medium")
        if "max_tokens" in body:
            said = "Unsupported parameter: 'max_tokens' is not supported with this model. Use 'max_completion_tokens'."
            return refused(said, "max_tokens")
        if effort not in (*efforts, "medium"):
            said = f"Unsupported value: 'reasoning_effort' does not support '{effort}' with this model."
            return refused(said, "reasoning_effort")
        if effort != "none" and body.get("temperature", 1) != 1:
            return refused("Unsupported value: 'temperature' does not support 0 with this model.", "temperature")
        return None

    return check


def azure_old(body):
    if "max_completion_tokens" in body:
        return refused("Unrecognized request argument supplied: max_completion_tokens")
    if form_of(body) == "json_schema":
        return refused("'response_format' of type 'json_schema' is not supported with this model.", "response_format")
    return openai_plain(body)


def by_gemini(message, status=400, **more):
    return status, [{"error": {"code": status, "message": message, **more}}], {}


def gemini_pro(body):
    said = {"none": "Budget 0 is invalid. This model only works in thinking mode."}
    return by_gemini(said["none"]) if body.get("reasoning_effort") in said else None


def gemma(body):
    if body["messages"][0]["role"] == "system":
        return by_gemini("Developer instruction is not enabled for models/gemma")
    if "reasoning_effort" in body:
        return by_gemini("Thinking is not enabled for models/gemma")
    return by_gemini("JSON mode is not enabled for models/gemma") if form_of(body) else None


def deepseek(body):
    if body.get("reasoning_effort") in ("none", "minimal"):
        return error(422, "Failed to deserialize the JSON body: reasoning_effort: unknown variant, expected `low`")
    return refused("This response_format type is unavailable now") if form_of(body) == "json_schema" else None


def anthropic(body):
    schema = json.dumps(body.get("response_format"))
    for keyword in ("minItems", "maxItems", "minimum", "maximum"):
        if f'"{keyword}"' in schema:
            return refused(f"output_config.format.schema: property '{keyword}' is not supported")
    return None


def routed(check):
    """As OpenRouter passes on a provider's refusal."""

    def route(body):
        upstream = check(body)
        passed_on = {"code": 400, "message": "Provider returned error", "metadata": {"raw": json.dumps(upstream)}}
        return upstream and (400, {"error": passed_on}, {})

    return route
