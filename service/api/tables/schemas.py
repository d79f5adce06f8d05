"""The replies that describe a table, shared by replays, corrections and disputes."""

from marshmallow import fields

from events.disputes.ruled_result import KINDS
from events.tables.changes import ORIGINS
from service.api.schemas import Reply, about, by_player, many, maybe_figure, maybe_text, one_of


class Finding(Reply):
    at = fields.Integer(required=True, metadata=about("The offending step."))
    rule = fields.String(required=True)
    by = maybe_text()
    message = fields.String(required=True)


class TableEntry(Reply):
    position = fields.Integer(required=True)
    actor = fields.String(required=True)
    actor_name = fields.String(required=True)
    recorded = fields.String(required=True)
    happened = maybe_text()


class ReasonedEntry(TableEntry):
    reason = maybe_text()


class Ruling(ReasonedEntry):
    id = fields.String(required=True)
    kind = one_of(*KINDS)
    action = maybe_text()
    step = fields.Integer(required=True, allow_none=True, metadata=about("Null if the action has been struck."))
    dispute = maybe_text()
    chips = by_player(required=True, metadata=about("With `points`, what it is worth as the table now stands."))
    points = by_player(required=True)
    fine = by_player(required=True)
    whole_table = fields.Boolean(required=True)
    sat_at_table = fields.Boolean(required=True, metadata=about("The director who ruled played at this table."))
    withdrawal = fields.Nested(ReasonedEntry, required=True, allow_none=True)
    lapse = fields.Nested(
        ReasonedEntry, required=True, allow_none=True, metadata=about("The correction that struck its action.")
    )
    remedy = fields.Boolean(required=True, metadata=about("It adjusts by what the game's laws give."))
    round = maybe_figure("The round of its action, from 1.")
    action_in_words = maybe_text("Its action in words. For a void round, the action that ended it.")
    effect_in_words = maybe_text("What a void round takes with it, or why the ruling has no effect.")


class TableResult(Reply):
    chips = by_player(required=True)
    points = by_player(required=True)
    places = by_player(required=True, metadata=about("Empty unless the table is finished and counts."))
    winners = fields.List(fields.String(), required=True)
    void = fields.Boolean(required=True, metadata=about("A ruling has made it count for nobody."))
    abandoned = fields.Boolean(required=True, metadata=about("It was not played out, so it counts for nobody."))
    void_rounds = fields.List(fields.Integer(), required=True, metadata=about("Counted from 1."))
    void_steps = fields.List(fields.Integer(), required=True)
    last_round_void = fields.Boolean(required=True, metadata=about("The last round that was played out is void."))
    sheet = fields.Dict(
        required=True,
        metadata=about("Without the void rounds: bridge's `hands`, `rubber` and `vulnerable`, Members Only's `board`."),
    )


class TableVerdict(Reply):
    game = fields.String(required=True)
    status = one_of("in_progress", "finished")
    chips = by_player(required=True, metadata=about("Each participant's net gain."))
    pot = fields.Integer(required=True)
    points = by_player(required=True)
    places = by_player(required=True)
    winners = fields.List(fields.String(), required=True)
    findings = many(Finding)
    refused = fields.Dict(allow_none=True, metadata=about("Always null, since a refused action is never stored."))
    hands = fields.List(fields.Dict(), metadata=about("In bridge, the score of each finished hand."))
    board = fields.Dict(metadata=about("In Members Only, each player's points in each category."))


class TableVersion(TableVerdict):
    players = fields.List(fields.String(), required=True)
    version = fields.Integer(required=True)
    step = fields.Integer(required=True, metadata=about("How many actions are applied."))
    options = fields.Dict(required=True)
    chip_value = fields.Integer(required=True)
    view = fields.Dict(required=True, metadata=about("The table as the caller may see it, in its game's own fields."))
    rulings = many(Ruling, "Those that have not been withdrawn. The verdict's own fields leave them out.")
    result = fields.Nested(TableResult, required=True, metadata=about("The verdict with the rulings taken in."))


class Table(TableVersion):
    id = fields.String(required=True)
    night = fields.String(required=True)
    names = fields.Dict(keys=fields.String(), values=fields.String(), required=True)
    rules = fields.Integer(required=True, metadata=about("The version of the game's rules that the table has pinned."))
    prepared = fields.Dict(metadata=about("The `board` shown and its `hands`, if it was dealt beforehand."))
    void = fields.Boolean(required=True, metadata=about("A ruling keeps the table out of standings and books."))
    next = fields.List(
        fields.Dict(),
        required=True,
        metadata=about("What can be recorded now, with open fields under `choices`, `ranges` and `needs`."),
    )


class Step(TableEntry):
    step = fields.Integer(required=True)
    id = fields.String(required=True, metadata=about("Permanent, unlike the step."))
    origin = one_of(*ORIGINS)
    words = fields.String(required=True)
    chips = by_player(required=True)
    points = by_player(required=True)
    findings = many(Finding)


class StepWithAction(Step):
    action = fields.Dict(required=True)


class Correction(ReasonedEntry):
    kind = one_of("correction", "take_back")
    before = fields.Integer(required=True, metadata=about("The `as_of` that shows the table just before it."))
    account = maybe_text()
    chips = by_player(required=True)
    points = by_player(required=True)


class Jump(Reply):
    previous = fields.Integer(required=True, allow_none=True)
    next = fields.Integer(required=True, allow_none=True)


class Replay(Table):
    as_of = fields.Integer(required=True)
    last_step = fields.Integer(required=True)
    actions = fields.List(fields.Dict(), required=True, metadata=about("`hidden` names fields that lack secret cards."))
    steps = many(Step)
    deduced = fields.Dict(
        fields.String(),
        fields.List(fields.String()),
        required=True,
        metadata=about("By player, cards held at this step that are known only from later play."),
    )
    marks = fields.Dict(
        fields.String(),
        fields.List(fields.Integer()),
        required=True,
        metadata=about("The steps at which to see each `round`, `finding` and `correction`."),
    )
    jumps = fields.Dict(fields.String(), fields.Nested(Jump), required=True, metadata=about("The nearest marks."))
    corrections = many(Correction)


class ChangedStep(Reply):
    id = fields.String(required=True)
    change = one_of("struck", "added", "replaced", "rescored")
    before = fields.Nested(StepWithAction, required=True, allow_none=True)
    after = fields.Nested(StepWithAction, required=True, allow_none=True)


class TableDifference(Reply):
    before = fields.Nested(TableVersion, required=True)
    after = fields.Nested(TableVersion, required=True)
    chips = by_player(required=True)
    points = by_player(required=True)
    result_chips = by_player(required=True, metadata=about("The change in `result`; `chips` is that in the verdict."))
    result_points = by_player(required=True)
    steps = many(ChangedStep)
    names = fields.Dict(keys=fields.String(), values=fields.String(), required=True)
    earlier = fields.Integer(data_key="from", metadata=about("The first log position, if two were asked for."))
    later = fields.Integer(data_key="to", metadata=about("The second."))


class ChangedFigures(Reply):
    player = fields.String(required=True)
    before = fields.Dict(required=True, allow_none=True)
    after = fields.Dict(required=True, allow_none=True)


class ChangedCut(Reply):
    round = fields.Integer(required=True)
    should_have = fields.List(fields.List(fields.String()), required=True, metadata=about("Each entrant's players."))
    should_not_have = fields.List(fields.List(fields.String()), required=True)


class ChangedCompetition(Reply):
    competition = fields.String(required=True)
    name = fields.String(required=True)
    standings = many(ChangedFigures)
    cuts = many(ChangedCut, "Played rounds that would have gone to others. One that names nobody is right again.")


class ChangedWinnings(Reply):
    player = fields.String(required=True)
    before = fields.Integer(required=True)
    after = fields.Integer(required=True)


class ChangedStakes(Reply):
    players = many(ChangedWinnings, "In minor units. Empty for a director who is not playing at the table.")
    settled = fields.String(required=True, allow_none=True, metadata=about("The way in which they last settled up."))


class TablePreview(TableDifference):
    basis = fields.String(required=True, metadata=about("Send it back to store exactly this, or get 409."))
    rulings = many(Ruling, "Those that will be in force.")
    stakes = fields.Nested(ChangedStakes, required=True, allow_none=True, metadata=about("Null if no money changes."))
    night_standings = many(ChangedFigures)
    season_standings = many(ChangedFigures)
    competitions = many(ChangedCompetition)
    prizes = many(ChangedFigures, "Those already awarded follow the standings. Cash paid out becomes a debt.")
