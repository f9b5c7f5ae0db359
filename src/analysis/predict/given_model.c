#include "analysis/predict/given_model.h"

#include <math.h>

#include "analysis/predict/events.h"
#include "analysis/predict/starts.h"
#include "analysis/predict/treatments.h"
#include "base/limits.h"
#include "base/number.h"
#include "base/short_list.h"
#include "model/boolean.h"

enum { MOST_NAMES_LISTED = 5 };

/* A name that the model lacks, with the one that may have been meant. */
static char *describe_stranger(const sl_model *model, const char *name)
{
    const char *nearest = sl_names_nearest(model->variable_names, name);
    return nearest != NULL ? g_strdup_printf("'%s' (the nearest name is '%s')", name, nearest)
                           : g_strdup_printf("'%s'", name);
}

static void note_lacking_readouts(sl_runtime *runtime, const sl_experiment *experiment,
                                  const sl_binding *binding, const sl_model *model)
{
    g_auto(sl_short_list) names = sl_short_list_start(MOST_NAMES_LISTED, ", ");
    for (size_t readout = 0; readout < sl_names_count(experiment->readouts); readout++) {
        if (binding->readouts[readout] < binding->known_count)
            continue;
        /* Looking for the nearest name is slow, and data may have a genome of readouts. */
        const char *name = sl_names_at(experiment->readouts, readout);
        g_autofree char *described =
            names.count < MOST_NAMES_LISTED ? describe_stranger(model, name) : g_strdup(name);
        sl_short_list_add(&names, "%s", described);
    }
    if (names.count > 0)
        sl_note(runtime, "readouts that %s lacks are left out, unless --aliases pairs them: %s",
                model->origin, sl_short_list_text(&names));
}

static bool differs_between_conditions(const sl_experiment *experiment, size_t treatment)
{
    for (size_t condition = 1; condition < experiment->condition_count; condition++) {
        if (sl_experiment_doses(experiment, condition)[treatment] !=
            sl_experiment_doses(experiment, 0)[treatment])
            return true;
    }
    return false;
}

/* Whether a stimulus that the model lacks is nearly the name of an input that nothing stimulates.
 */
static bool is_misspelt_input(const sl_binding *binding, size_t treatment, const sl_model *model)
{
    const sl_bound_treatment *bound = &binding->treatments[treatment];
    const char *nearest =
        sl_names_nearest(model->variable_names, sl_names_at(binding->nodes, bound->node));
    if (bound->kind != SL_TREATMENT_STIMULUS || nearest == NULL || model->kind == SL_MODEL_RULES)
        return false;
    size_t variable = sl_names_find(model->variable_names, nearest);
    return sl_model_is_free_input(model, variable) && !binding->is_stimulus[variable];
}

static bool check_treatments(sl_runtime *runtime, const sl_experiment *experiment,
                             const sl_binding *binding, const sl_given_model *given,
                             sl_error **error)
{
    for (size_t treatment = 0; treatment < sl_names_count(experiment->treatments); treatment++) {
        const sl_bound_treatment *bound = &binding->treatments[treatment];
        if (bound->kind == SL_TREATMENT_SCENARIO || bound->node < binding->known_count ||
            sl_inhibited_component(binding, treatment, given->components) != SL_NOT_FOUND)
            continue;
        g_autofree char *name =
            describe_stranger(given->model, sl_names_at(experiment->treatments, treatment));
        if ((given->needs_all_treatments && differs_between_conditions(experiment, treatment)) ||
            is_misspelt_input(binding, treatment, given->model))
            return sl_fail_at(error, (sl_place){.file = experiment->path},
                              "%s has no variable for the %s %s; say what it does with "
                              "--scenarios, or pair it with a variable by --aliases",
                              given->model->origin, given->is_series ? "condition" : "treatment",
                              name);
        sl_note(runtime, "%s has no variable for the treatment %s, so that has no effect",
                given->model->origin, name);
    }
    return true;
}

/* Rates and delays only show over time, so a single time is no steady state to such a model. */
static bool choose_steady_time(const sl_experiment *experiment, const sl_given_model *given,
                               double *time)
{
    *time = given->steady_time;
    if (!isnan(*time))
        return true;
    const sl_model *model = given->model;
    bool is_timed = model->kind == SL_MODEL_RULES || model->step_time > 0 ||
                    (model->kind == SL_MODEL_BOOLEAN && sl_model_has_delays(model));
    if (given->step_time > 0 || given->is_by_order)
        return false;
    if (!is_timed && !given->is_series && sl_experiment_is_steady_state(experiment, time))
        return true;
    *time = model->steady_time;
    return !isnan(*time);
}

static bool has_initial_values(const sl_model *model)
{
    for (size_t variable = 0; variable < sl_model_variable_count(model); variable++) {
        if (sl_model_variable(model, variable)->initial != NULL)
            return true;
    }
    return false;
}

static bool measures_whole_state(const sl_study *study, const sl_model *model)
{
    for (size_t node = 0; node < study->node_count; node++) {
        if (!study->nodes[node].is_measured && !study->nodes[node].is_stimulus &&
            sl_model_variable(model, node)->function != NULL)
            return false;
    }
    return true;
}

static size_t last_event(const sl_study *study, const sl_given_model *given)
{
    size_t last = MAX(sl_model_last_event(given->model), sl_scenario_last_event(given->base));
    for (size_t index = 0; index < study->cases->len; index++)
        last = MAX(last, sl_scenario_last_event(sl_study_case_at(study, index)->scenario));
    return last;
}

/* Whether a state that was seen after time 0 says all that the model needs to go on from it. */
static bool can_start_late(const sl_study *study, const sl_given_model *given)
{
    return last_event(study, given) == 0 && !has_initial_values(given->model) &&
           measures_whole_state(study, given->model);
}

static double *first_times(const sl_study *study)
{
    double *times = g_new0(double, study->cases->len);
    for (size_t index = 0; index < study->observations->len; index++) {
        const sl_observation *observation = sl_study_observation(study, index);
        if (observation->place == 0)
            times[observation->in_case] = observation->time;
    }
    return times;
}

static bool changes_over_time(const sl_study *study, size_t node)
{
    const sl_observation *previous = NULL;
    for (size_t index = 0; index < study->observations->len; index++) {
        const sl_observation *seen = sl_study_observation(study, index);
        if (seen->node != node || isnan(seen->value))
            continue;
        if (previous != NULL && previous->in_case == seen->in_case &&
            previous->value != seen->value)
            return true;
        previous = seen;
    }
    return false;
}

/* A free input that stays the same is best known by its mean. */
static void find_inputs(sl_runtime *runtime, sl_study *study, const sl_given_model *given)
{
    const sl_model *model = given->model;
    sl_study_find_inputs(study, given->is_series);
    bool is_scheduled = last_event(study, given) > 0;
    bool has_proteins = sl_model_has_proteins(model);
    for (size_t node = 0; node < study->node_count; node++) {
        sl_study_node *role = &study->nodes[node];
        bool is_free = model->kind != SL_MODEL_RULES && sl_model_is_free_input(model, node);
        bool is_untreated = !role->is_stimulus && !role->is_inhibited;
        if (is_free && is_untreated && role->is_measured && !role->is_input && !is_scheduled &&
            changes_over_time(study, node))
            sl_note(runtime,
                    "'%s' changes in the data, but is an input of %s and keeps its first value; "
                    "say when it changes with --fix or --scenarios",
                    sl_model_variable_name(model, node), model->origin);
        role->is_input &= is_free;

        /* A protein that is applied leaves the gene's mRNA to start as it was seen. */
        role->is_stimulus &= !has_proteins;
    }
}

static void set_starts(sl_runtime *runtime, sl_study *study, const sl_given_model *given,
                       sl_study_options options)
{
    bool is_by_order = study->step_time == 0;
    sl_start start = given->start;
    if (start == SL_START_UNSTATED && given->model->kind == SL_MODEL_RULES)
        start = SL_START_MODEL;
    bool starts_late = is_by_order || start == SL_START_OBSERVED || can_start_late(study, given);
    if (start != SL_START_MODEL)
        find_inputs(runtime, study, given);

    g_autofree double *times = first_times(study);
    g_autofree bool *is_unknown = g_new(bool, study->cases->len);
    for (size_t index = 0; index < study->cases->len; index++)
        is_unknown[index] =
            start == SL_START_MODEL || given->starts_unknown || (times[index] > 0 && !starts_late);
    options.unknown_starts = is_unknown;
    sl_study_set_starts(study, &options);

    size_t observed_count = 0;
    for (size_t index = 0; index < study->cases->len; index++) {
        sl_study_case *course = sl_study_case_at(study, index);
        course->start_time = course->starts_unknown ? 0 : times[index];
        observed_count += !course->starts_unknown;
        if (is_by_order && given->model->kind == SL_MODEL_RULES)
            course->last_step =
                MAX(course->last_step, sl_scenario_steps(given->base, given->model));
    }
    if (observed_count > 0 && given->start == SL_START_UNSTATED)
        sl_note(runtime,
                "%zu of %u time courses start from their first observed state, which is not "
                "scored; --start model takes the model's own start",
                observed_count, study->cases->len);
}

static bool check_steps(const sl_study *study, const sl_given_model *given, const char *path,
                        sl_error **error)
{
    sl_place place = {.file = path};
    bool is_stated = given->step_time > 0 || given->model->step_time > 0;
    for (size_t index = 0; index < study->observations->len; index++) {
        const sl_observation *observation = sl_study_observation(study, index);
        const sl_study_case *course = sl_study_case_at(study, observation->in_case);
        if (study->step_time == 0 && course->time_count > SL_MAX_FITTED_TIMES)
            return sl_fail_at(error, place,
                              "a time course that is matched by order can have at most %d times; "
                              "split it, or give --step-time",
                              SL_MAX_FITTED_TIMES);
        if (study->step_time == 0)
            continue;

        double step = (observation->time - course->start_time) / study->step_time;
        if (step < 0)
            return sl_fail_at(error, place,
                              "time %s is before the model starts; count the times from 0",
                              sl_number_exact(observation->time).text);
        if (step > SL_MAX_STEPS)
            return sl_fail_at(error, place,
                              "time %s is past the limit of %d steps; give a longer --step-time",
                              sl_number_exact(observation->time).text, SL_MAX_STEPS);
        if (!is_stated && fabs(step - round(step)) > 1e-9)
            return sl_fail_at(error, place,
                              "time %s is no whole number of steps from the start; say how long a "
                              "step takes with --step-time, or match the times --by-order",
                              sl_number_exact(observation->time).text);
    }
    return true;
}

double sl_given_step_time(const sl_given_model *given)
{
    if (given->step_time > 0)
        return given->step_time;
    if (given->is_by_order || given->model->is_timed_by_order)
        return 0;
    return given->model->step_time > 0 ? given->model->step_time : 1;
}

static void set_clock(sl_study *study, const sl_given_model *given)
{
    study->step_time = sl_given_step_time(given);

    /* A step of a rule model is a small change, and many lie between any two observations. */
    if (given->model->kind == SL_MODEL_RULES)
        study->skip_cost = 0;
}

/* Puts the base under each case; but what it says of the start overrides what was observed. */
static bool apply_base(sl_study *study, const sl_given_model *given, sl_error **error)
{
    for (size_t index = 0; index < study->cases->len; index++) {
        sl_study_case *study_case = sl_study_case_at(study, index);
        g_autoptr(sl_scenario) own = study_case->scenario;
        study_case->scenario = sl_scenario_new();
        sl_scenario_extend(study_case->scenario, given->base);
        sl_scenario_extend(study_case->scenario, own);
        for (size_t at = 0; at < given->base->changes->len; at++) {
            if (sl_scenario_change(given->base, at)->kind == SL_CHANGE_INITIAL)
                sl_scenario_add(study_case->scenario, *sl_scenario_change(given->base, at));
        }
        if (given->scenarios != NULL &&
            !sl_scenario_check(study_case->scenario, given->model, error))
            return sl_error_prefix(error, "under the condition '%s'", study_case->name);
    }
    return true;
}

sl_study *sl_study_of_given_model(sl_runtime *runtime, const sl_experiment *experiment,
                                  const sl_given_model *given, sl_error **error)
{
    const sl_model *model = given->model;
    sl_binding_options how = {
        .aliases = given->aliases, .scenarios = given->scenarios, .owner = "model", .model = model};
    g_autoptr(sl_binding) binding =
        sl_binding_new(experiment, model->variable_names, &how, NULL, error);
    if (binding == NULL || !check_treatments(runtime, experiment, binding, given, error))
        return NULL;
    note_lacking_readouts(runtime, experiment, binding, model);

    sl_study_options options = {.is_boolean = model->kind == SL_MODEL_BOOLEAN,
                                .model = model,
                                .components = given->components};
    options.is_time_course = !choose_steady_time(experiment, given, &options.time);
    if (!options.is_time_course && !sl_experiment_require_time(experiment, options.time, error)) {
        sl_error_prefix(error, "%s is of steady states, so choose a --time", model->origin);
        return NULL;
    }
    g_autoptr(sl_study) study = sl_study_of_experiment(experiment, binding, &options, error);
    if (study == NULL)
        return NULL;
    if (study->is_time_course) {
        set_clock(study, given);
        set_starts(runtime, study, given, options);
    }
    if ((study->is_time_course && !check_steps(study, given, experiment->path, error)) ||
        !apply_base(study, given, error))
        return NULL;
    return g_steal_pointer(&study);
}
