:- module(metaphi_bottom_up_options,
          [ top_down_ticks/2, max_share_seconds/2, default_run_seconds/1, first_stage_ticks/2, improvement_round/2,
            input_set/2, label_limits/2, tier_limit/1, tier_input_limit/1, literal_penalty/1, min_gain/1,
            near_factor/1, mutants_per_tier_input/1, measuring_limit/1
          ]).

/** <module> The budgets and thresholds of the bottom-up strategy

The tuning constants of its searches are in ilp/model/options.def.
*/

:- set_module(base(system)).

% The top-down search's share, in its own ticks. The second share is used only
% if its program is still the best, so that a proof of optimality is worth more time.
top_down_ticks(first, 3 000 000).
top_down_ticks(second, 80 000 000).

% Ticks do not count the time inside big-integer arithmetic, so a share also ends after this many seconds.
max_share_seconds(first, 2).
max_share_seconds(second, 5).

% A longer timeout asks for as much of a proof as the time allows.
default_run_seconds(10).

% Ticks are about 10 ns. The jobs of one round run side by side, and the next round starts from the best result.
first_stage_ticks(short, 40 000 000).
first_stage_ticks(long, 450 000 000).

improvement_round(first, [covers(0, 1, 60 000 000), sketches(60 000 000)]).
improvement_round(polish, [covers(2, 2, 40 000 000)]).
improvement_round(second, [covers(2, 4, 150 000 000), sketches(250 000 000)]).

% inputs(Count, MaxSize) to draw for the search, for its check of each candidate, and for the final check.
input_set(search, inputs(400, 14)).
input_set(check, inputs(200, 24)).
input_set(final, inputs(1000, 32)).

% Each input on which costs are compared is also checked in this many mutated forms.
mutants_per_tier_input(4).

% The reference gives no label beyond this many inferences on one input, or the second number on a list of them.
label_limits(200 000, 1 500 000).

% A tier that takes more inferences counts as infinitely costly.
tier_limit(2 000 000).

% The same for one input of a tier. A program that leaves choice points needs hundreds of bytes an inference.
tier_input_limit(600 000).

% One more literal must pay for itself by this fraction of the cost.
literal_penalty(0.012).

% A smaller fraction of the cost is no reason to replace a program.
min_gain(0.02).

% A program with a proof of optimality may cost this many times as much on large inputs as one without.
near_factor(1.15).

% Inferences for one example, added or held out.
measuring_limit(10 000 000).
