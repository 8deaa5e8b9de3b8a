"""The `model_pack` arm: the model is given the whole pack and states all six fields."""

from kit.arms.model import ModelArm
from kit.arms.prompts import Request
from kit.base.scales import shown
from kit.rules.answer import Answer
from kit.rules.week import StoreWeek


class ModelPack(ModelArm):
    prompt_file = "data/prompts/model_pack.md"
    contract_file = "data/answer-contract.json"
    varying = "pack"
    usual_output_tokens = 200

    def request(self, week: StoreWeek) -> Request:
        last = ", ".join(f"{check} {shown(reading)}" for check, reading in sorted((week.previous or {}).items()))
        return self.prompt.request(f"Store register, last week's final readings: {last or 'none'}\n\n{week.text}")

    def answer(self, week: StoreWeek, reply: str | None) -> Answer:
        fields, invented = self.read(reply or "")
        why = fields.pop("why")
        return Answer(claimed=fields | {"slots_satisfied": int(fields["slots_satisfied"])} | invented, why=why)
