#include "formats/series/labels.h"

#include <math.h>
#include <string.h>

#include "base/number.h"

enum { LONGEST_LABEL = 48, MINUTE = 60, HOUR = 60 * MINUTE, DAY = 24 * HOUR, WEEK = 7 * DAY };

static const struct {
    const char *spellings;
    double seconds;
} units[] = {
    {" s sec secs second seconds ", 1},      {" m min mins minute minutes ", MINUTE},
    {" h hr hrs hour hours hpi hpf ", HOUR}, {" d day days dpi dpf ", DAY},
    {" w wk wks week weeks ", WEEK},
};

/* Whether `words`, in lower case between spaces, include `length` bytes of `text` in any case. */
static bool is_among(const char *text, size_t length, const char *words)
{
    enum { LONGEST_WORD = 20 };
    char word[LONGEST_WORD + sizeof "  "] = " ";
    if (length > LONGEST_WORD)
        return false;
    for (size_t i = 0; i < length; i++)
        word[1 + i] = g_ascii_tolower(text[i]);
    word[1 + length] = ' ';
    return memchr(text, ' ', length) == NULL && strstr(words, word) != NULL;
}

static double seconds_in(const char *unit, size_t length)
{
    for (size_t index = 0; index < G_N_ELEMENTS(units); index++) {
        if (is_among(unit, length, units[index].spellings))
            return units[index].seconds;
    }
    return 0;
}

static size_t count_letters(const char *text)
{
    size_t count = 0;
    while (g_ascii_isalpha(text[count]))
        count++;
    return count;
}

/* How surely a label is a time. */
typedef enum {
    NO_TIME,
    BARE_NUMBER,
    DOUBTFUL_UNIT, /* "D1" may be a donor, "3D" a culture and "5M" a concentration */
    UNIT_IN_FRONT,
    MARKED_AS_TIME,
    UNIT_BEHIND,
} certainty;

/* As spreadsheets write hours and minutes: "1:30" or "1:30:00". */
static bool parse_clock(const char *text, sl_time *time)
{
    const char *rest = text + strspn(text, G_CSET_DIGITS);
    if (rest == text || *rest != ':')
        return false;
    double seconds = g_ascii_strtod(text, NULL) * HOUR;
    for (int unit = MINUTE; unit > 0 && *rest == ':'; unit /= MINUTE, rest += strlen(":00")) {
        if (strspn(rest + 1, G_CSET_DIGITS) != 2)
            return false;
        seconds += (g_ascii_digit_value(rest[1]) * 10 + g_ascii_digit_value(rest[2])) * unit;
    }
    *time = (sl_time){.value = seconds / HOUR, .seconds = HOUR};
    return *rest == '\0' && isfinite(seconds);
}

/* "1,440" may be minutes, and "1,250" hours. */
static bool may_have_thousands(const char *number)
{
    const char *comma = strchr(number, ',');
    return comma != NULL && number[0] != '0' && strspn(comma + 1, G_CSET_DIGITS) == 3;
}

static certainty parse_time(const char *text, sl_time *time)
{
    if (parse_clock(text, time))
        return UNIT_BEHIND;
    size_t prefix = count_letters(text);
    const char *start = text + prefix + strspn(text + prefix, " _=");
    size_t length = (*start == '-') + strspn(start + (*start == '-'), G_CSET_DIGITS ".,");
    const char *unit = start + length + strspn(start + length, " _");
    if (length >= LONGEST_LABEL)
        return NO_TIME;

    char number[LONGEST_LABEL];
    g_strlcpy(number, start, length + 1);
    if (may_have_thousands(number) ||
        !sl_number_parse(g_strdelimit(number, ",", '.'), &time->value))
        return NO_TIME;
    time->seconds = seconds_in(unit, strlen(unit));
    time->may_be_positive = prefix > 0 && text[prefix] == '-' && time->value < 0;

    /* R puts an X in front of a heading that starts with a digit. */
    bool is_marked = is_among(text, prefix, " t time tp timepoint ");
    bool is_bare = prefix == 0 || (prefix == 1 && text[0] == 'X');
    if (*unit != '\0' && (time->seconds == 0 || !(is_marked || is_bare)))
        return NO_TIME;
    if (*unit != '\0')
        return g_str_equal(unit, "M") || g_str_equal(text, "2D") || g_str_equal(text, "3D")
                   ? DOUBTFUL_UNIT
                   : UNIT_BEHIND;
    if (is_marked || is_bare)
        return is_marked ? MARKED_AS_TIME : BARE_NUMBER;
    time->seconds = seconds_in(text, prefix);
    if (time->seconds < HOUR)
        return NO_TIME;
    return prefix > 1 ? UNIT_IN_FRONT : DOUBTFUL_UNIT;
}

static bool parse_number_or_time(const char *text, sl_time *time)
{
    *time = (sl_time){0};
    return sl_number_parse(text, &time->value) || parse_time(text, time) != NO_TIME;
}

bool sl_time_require(const char *text, sl_place place, sl_time *time, sl_error **error)
{
    return parse_number_or_time(text, time) ||
           sl_fail_at(error, place, "'%s' is not a time; write it %s", text,
                      may_have_thousands(text) ? "with a decimal point and no thousands separator"
                                               : "as in 4, 30 min, 2h or t4");
}

char *sl_time_to_text(sl_time time)
{
    char unit[] = " ";
    for (size_t index = 0; index < G_N_ELEMENTS(units); index++) {
        if (units[index].seconds == time.seconds)
            unit[0] = units[index].spellings[1];
    }
    return g_strconcat(sl_number_exact(time.value).text, unit, NULL);
}

/* Whether punctuation belongs to a number, as in "0.5h", "1:30" and "TNF_-1h". */
static bool is_in_number(const char *name, size_t at)
{
    if (!g_ascii_isdigit(name[at + 1]))
        return false;
    if (name[at] == '-')
        return at == 0 || name[at - 1] == '_' || name[at - 1] == ' ';
    bool is_clock =
        name[at] == ':' && g_ascii_isdigit(name[at + 2]) && !g_ascii_isalnum(name[at + 3]);
    return at > 0 && g_ascii_isdigit(name[at - 1]) &&
           (is_clock || name[at] == '.' || name[at] == ',');
}

static GStrv split_words(const char *name)
{
    g_autofree char *spaced = g_strdup(name);
    for (size_t at = 0; name[at] != '\0'; at++) {
        if (strchr("_-.,:;/|()[]", name[at]) != NULL && !is_in_number(name, at))
            spaced[at] = ' ';
    }
    g_auto(GStrv) pieces = g_strsplit(g_strstrip(spaced), " ", 0);
    g_autoptr(GStrvBuilder) words = g_strv_builder_new();
    for (char **piece = pieces; *piece != NULL; piece++) {
        if (**piece != '\0')
            g_strv_builder_add(words, *piece);
    }
    return g_strv_builder_end(words);
}

typedef struct {
    size_t first;
    size_t count;
} word_span;

/* Adds the "30 min" of "1 h 30 min". */
static bool add_remainder(sl_time *time, sl_time remainder)
{
    for (size_t index = 1; index < G_N_ELEMENTS(units); index++) {
        if (time->seconds == units[index].seconds && time->value >= 0 &&
            remainder.seconds == units[index - 1].seconds &&
            remainder.value * remainder.seconds < time->seconds) {
            time->value += remainder.value * remainder.seconds / time->seconds;
            return true;
        }
    }
    return false;
}

/* The words that are most surely a time; none if there are no such, or two that are as sure. */
static word_span find_time(GStrv words, sl_time *time)
{
    word_span found = {0};
    certainty best = NO_TIME;
    for (size_t first = 0; words[first] != NULL; first++) {
        for (size_t count = 1; count <= 2 && words[first + count - 1] != NULL; count++) {
            g_autofree char *text =
                g_strjoin(" ", words[first], count > 1 ? words[first + 1] : NULL, NULL);
            sl_time parsed = {0};
            certainty sureness = parse_time(text, &parsed);
            /* In "control_1" the number is more likely a replicate's. */
            if (sureness > best && (sureness != BARE_NUMBER || first == 0)) {
                best = sureness;
                *time = parsed;
                found = (word_span){first, count};
            } else if (sureness == best && best > BARE_NUMBER) {
                bool goes_on = best == UNIT_BEHIND && first == found.first + found.count &&
                               add_remainder(time, parsed);
                found.count = goes_on ? found.count + count : 0;
            }
        }
    }
    return found;
}

static bool is_number(const char *word)
{
    return word != NULL && word[0] != '\0' && word[strspn(word, G_CSET_DIGITS)] == '\0';
}

/* How many of these words name a replicate: "rep1", "rep 1", or a last "1" behind the time. */
static size_t count_replicate_words(char *const *words, bool follows_time)
{
    size_t letters = count_letters(words[0]);
    if (is_among(words[0], letters, " r rep repl replicate biorep techrep ")) {
        if (words[0][letters] == '\0')
            return is_number(words[1]) ? 2 : 0;
        return is_number(words[0] + letters);
    }
    return follows_time && words[1] == NULL && is_number(words[0]);
}

bool sl_sample_name_parse(const char *name, sl_time *time, GString *series, GString *replicate)
{
    if (parse_number_or_time(name, time))
        return true;
    g_auto(GStrv) words = split_words(name);
    word_span span = find_time(words, time);

    for (size_t at = 0; span.count > 0 && words[at] != NULL;) {
        size_t count = count_replicate_words(words + at, at == span.first + span.count);
        if (at == span.first) {
            at += span.count;
        } else if (count > 0) {
            g_string_append(replicate, words[at + count - 1]);
            at += count;
        } else {
            g_string_append_printf(series, "%s%s", series->len > 0 ? "_" : "", words[at++]);
        }
    }
    return span.count > 0;
}

sl_column_role sl_heading_role(const char *heading)
{
    static const char *const first_words[SL_HEADING_ROLES] = {
        [SL_HEADING_SAMPLE] = " sample samples sampleid samplename ",
        [SL_HEADING_TIME] = " time times timepoint timepoints hour hours minutes day days ",
        [SL_HEADING_SERIES] = " series patient donor subject individual ",
        [SL_HEADING_CONDITION] = " condition stimulus stimulation treatment agent ",
        [SL_HEADING_REPLICATE] = " replicate replicates ",
    };
    size_t letters = count_letters(heading);
    if (letters < strlen("day"))
        return SL_HEADING_NONE; /* the search for a header asks this of many numbers and labels */
    const char *rest = heading + letters + strspn(heading + letters, " _.-");
    bool is_plain = rest[0] == '\0' || is_among(rest, strlen(rest), " id name number no ");
    bool is_about_time = rest[0] == '(' || rest[0] == '[' || seconds_in(rest, strlen(rest)) > 0 ||
                         is_among(rest, count_letters(rest), " point points after post in ");

    for (sl_column_role role = SL_HEADING_SAMPLE; role < SL_HEADING_ROLES; role++) {
        if (is_among(heading, letters, first_words[role]) &&
            (is_plain || (role == SL_HEADING_TIME && is_about_time)))
            return role;
    }
    return SL_HEADING_NONE;
}

bool sl_heading_names_genes(const char *heading)
{
    return g_ascii_strcasecmp(heading, "ID_REF") == 0 ||
           is_among(heading, count_letters(heading),
                    " gene genes geneid genename genesymbol symbol hgnc ensembl entrez probe "
                    "probeid probeset transcript ");
}
