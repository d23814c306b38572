{{ config(materialized='ephemeral') }}
{%- set same_date = '(partition by figures.input, figures.currency, figures.typed_date order by figures.place, figures.line)' %}

with typed as (
    select * from {{ ref('stg_braze_input_values') }}
),

-- A shifted row can put an id in any column, so no value is shown from a table that holds ids.
row_problems as (
    select
        typed.input,
        typed.place,
        typed.line,
        case
            when typed.inexact_column is not null
                then typed.inexact_column || ': the column is not text, so an id may have lost digits or leading zeros. '
                    || 'Store it as text. For a seed, set its column_types to text, and run dbt seed --full-refresh.'
            when typed.input = 'braze_exchange_rates' and not {{ braze_currents.matches("coalesce(typed.currency, '')", '^[A-Z]{3}$') }}
                then 'currency: "' || coalesce(substr(typed.currency, 1, 40), '') || '" is not a currency code. '
                    || 'Write three letters, such as EUR.'
            when typed.input = 'braze_exchange_rates' and not coalesce(typed.rate > 0 and typed.rate < 1000000, false)
                then 'rate: "' || coalesce(substr(typed.rate_text, 1, 40), '') || '" is not a number above 0 and below '
                    || '1,000,000. Give the worth of one unit in the reporting currency, in digits.'
            when typed.input = 'braze_historical_merges' and (typed.user_id is null or typed.orphaned_by_id is null)
                then case when typed.user_id is null then 'user_id' else 'orphaned_by_id' end
                    || ': the id is missing. Enter it, or delete the row.'
            when typed.input = 'braze_erasure_requests' and typed.user_id is null and typed.external_user_id is null
                then 'user_id or external_user_id: the row names nobody. Enter one of the two ids, or delete the row.'
            when typed.input = 'braze_exclusions' and coalesce(typed.kind, '') not in (
                'app_group_id', 'app_id', 'user_id', 'external_user_id', 'event_id', 'file'
            )
                then 'kind: write one of app_group_id, app_id, user_id, external_user_id, event_id or file.'
            when typed.input = 'braze_exclusions' and typed.value is null
                then 'value: the value is missing. Enter it, or delete the row.'
        end as cause
    from typed
),

dates as (
    select
        typed.input,
        typed.place,
        typed.line,
        case typed.input
            when 'braze_historical_merges' then 'merged_at: the value'
            when 'braze_exchange_rates' then 'rate_date: "' || coalesce(substr(typed.date_text, 1, 40), '') || '"'
            when 'braze_dashboard_figures' then 'date: "' || coalesce(substr(typed.date_text, 1, 40), '') || '"'
        end || case
            when typed.typed_date is null or (typed.input = 'braze_historical_merges' and typed.merged_at is null)
                then ' is not a date. Write it as 2025-03-05 or 2025-03-05 14:30:00.'
            when typed.typed_date not between date '1970-01-01' and date '2199-12-31'
                then ' is not in the years 1970 to 2199. Correct the year.'
        end as cause
    from typed
),

counts as (
    {%- for column in ['sessions', 'purchases'] %}
    select
        typed.input,
        typed.place,
        typed.line,
        '{{ column }}: "' || substr(typed.{{ column }}_text, 1, 40) || '" is not a count. '
        || 'Write a whole number, zero or more, in full and in digits.' as cause
    from typed
    where typed.{{ column }}_text is not null and (
        not coalesce(typed.{{ column }} >= 0 and typed.{{ column }} = floor(typed.{{ column }}), false)
        -- Outside a saved file, nothing says whether 1.000 is one or a thousand.
        or typed.{{ column }}_text like '%.000'
    )
    {{ 'union all' if not loop.last }}
    {%- endfor %}
),

ids as (
    {%- for column in ['user_id', 'orphaned_by_id', 'external_user_id', 'app_group_id', 'value'] %}
    select
        typed.input,
        typed.place,
        typed.line,
        '{{ column }}' as column_name,
        {{ 'typed.kind' if column == 'value' else braze_currents.text(column) }} as id_kind,
        typed.{{ column }} as id
    from typed
    where typed.{{ column }} is not null
    {{ 'union all' if not loop.last }}
    {%- endfor %}
),

-- An id that a spreadsheet has changed would match nobody.
changed_ids as (
    select
        ids.input,
        ids.place,
        ids.line,
        ids.column_name || case
            when
                {{ braze_currents.matches('ids.id', '^[0-9](([.,][0-9]+)?[eE][+]|[.,][0-9]+[eE]-?)[0-9]+$') }}
                or {{ braze_currents.matches('ids.id', '^([0-9]+[.,]0+|[0-9]{1,3}(,[0-9]{3})+)$') }}
                then ': the id has been turned into a number by a spreadsheet, as in 1.23E+11. '
                    || 'Format the column as text, and enter the ids again from their source.'
            when {{ braze_currents.matches('ids.id', '^(#[A-Za-z]+(/[0-9])?[!?]|##+|=".*")$') }}
                then ': the value is a formula or an error from a spreadsheet, not an id. Paste the id itself.'
            when {{ braze_currents.matches('ids.id', '[\x01-\x1f\x7f]') }}
                then ': the id holds a line break, a tab or another control character. Enter one id a row.'
            when ids.id_kind not in ('external_user_id', 'event_id', 'file')
                and {{ braze_currents.matches('ids.id', '[ \u00a0,;|@"\'“”‘’]') }}
                then ': the id holds a space, a quote, a separator or an @, as no id made by Braze does. Enter one id a row.'
        end as cause
    from ids
),

figures as (
    select
        typed.input,
        typed.place,
        typed.unit,
        typed.line,
        typed.currency,
        typed.typed_date,
        coalesce(typed.rate, -1) as rate,
        coalesce(typed.sessions, -1) as sessions,
        coalesce(typed.purchases, -1) as purchases
    from typed
    where typed.input in ('braze_exchange_rates', 'braze_dashboard_figures') and typed.typed_date is not null
),

conflicts as (
    select
        figures.input,
        figures.place,
        figures.line,
        case
            when figures.rate <> lag(figures.rate) over {{ same_date }} then 'rate'
            when figures.sessions <> lag(figures.sessions) over {{ same_date }} then 'sessions'
            when figures.purchases <> lag(figures.purchases) over {{ same_date }} then 'purchases'
        end || ': ' || lag(figures.place || ', ' || figures.unit || ' ' || {{ braze_currents.as_text('figures.line') }}) over {{ same_date }}
        || ' has another value for ' || coalesce(figures.currency || ' on ', '') || {{ braze_currents.as_text('figures.typed_date') }} || '. Keep one.'
            as cause
    from figures
),

causes as (
    {%- for step in ['row_problems', 'dates', 'counts', 'changed_ids', 'conflicts'] %}
    select
        {{ step }}.*,
        {{ loop.index }} as priority
    from {{ step }}
    where {{ step }}.cause is not null
    {{ 'union all' if not loop.last }}
    {%- endfor %}
)

select
    causes.input,
    causes.place,
    causes.line,
    substr(min({{ braze_currents.as_text('causes.priority') }} || causes.cause), 2) as cause
from causes
group by causes.input, causes.place, causes.line
