{{ braze_currents.config_with_declarations(
    materialized='braze_batches',
    cluster_by='snapshot_date',
    meta={
        'strategy': 'days', 'day': 'snapshot_date', 'closed_only': true, 'keeps_days': true, 'has_retention': true, 'is_sharded': true,
        'erase_by': 'customer_id', 'lookups': [['customer_id']], 'has_declared_columns': true,
    },
    pre_hook='{{ braze_currents.seal_erased_rows(-1) }}',
    post_hook=['{{ braze_currents.seal_erased_rows(1) }}', '{{ braze_currents.seal_written_days() }}']
) }}
{%- set batch = braze_currents.batch() %}
{%- set by_date = '(partition by customer_id order by from_date)' %}
{%- set so_far = '(partition by customer_id order by from_date rows between unbounded preceding and current row)' %}
{%- set add_days = braze_currents.add_days %}
-- depends_on: {{ ref('stg_braze_seals') }}

with days as (

    select day from {{ ref('stg_braze_closed_days') }}
    where {{ braze_currents.in_batch('day') }}

),

last_sunday as {{ braze_currents.inlined() }} (

    select * from {{ ref('int_braze_profile_totals') }}
    where through_date = {{ add_days(batch.monday, -1) }}

),

recent as {{ braze_currents.inlined() }} (

    select * from {{ ref('int_braze_activity_days') }}
    where known_date > {{ add_days(batch.start, -30) }} and known_date < {{ batch.end }}

),

-- A day's activity enters the windows when it becomes known, and leaves each once its own date is too old.
moves as (

    select
        *,
        known_date as move_date,
        case when event_date > {{ add_days(batch.start, -7) }} then 1 else 0 end as in_7d,
        case when event_date > {{ add_days(batch.start, -30) }} then 1 else 0 end as in_30d,
        case when known_date >= {{ batch.monday }} then 1 else 0 end as in_lifetime
    from recent
    {%- for length in [7, 30] %}

    union all

    select
        *,
        greatest(known_date, {{ add_days('event_date', length) }}) as move_date,
        {{ -1 if length == 7 else 0 }} as in_7d,
        {{ -1 if length == 30 else 0 }} as in_30d,
        0 as in_lifetime
    from recent
    where event_date > {{ add_days(batch.start, -length) }} and event_date < {{ add_days(batch.end, -length) }}
    {%- endfor %}

),

profile_changes as (

    select
        user_id,
        move_date,
        first_session_at,
        last_session_at,
        in_lifetime * sessions as sessions_lifetime,
        in_7d * sessions as sessions_7d,
        in_30d * sessions as sessions_30d,
        in_30d * timed_sessions as timed_sessions_30d,
        in_30d * session_micros as session_micros_30d,
        in_7d * messages_sent as messages_sent_7d,
        in_30d * messages_sent as messages_sent_30d,
        in_30d * opens as opens_30d,
        in_30d * clicks as clicks_30d,
        in_30d * conversions as conversions_30d,
        in_30d * custom_events as custom_events_30d
    from moves

    -- Lifetime figures start from the last Sunday's totals. A profile that is new since then starts from nothing.
    union all

    select user_id, through_date, first_session_at, last_session_at, sessions, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0  -- noqa: LT09, AL03
    from last_sunday

    union all

    select user_id, known_date, null, null, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0  -- noqa: LT09, AL03
    from {{ ref('int_braze_profile_days') }} as seen
    where
        known_date >= {{ batch.monday }} and known_date < {{ batch.end }}
        and not exists (select 1 from last_sunday where last_sunday.user_id = seen.user_id)

),

{%- set counts = [
    'sessions_lifetime', 'sessions_7d', 'sessions_30d', 'timed_sessions_30d', 'session_micros_30d',
    'messages_sent_7d', 'messages_sent_30d', 'opens_30d', 'clicks_30d', 'conversions_30d', 'custom_events_30d',
] %}

-- All that a profile has done reaches its new customer on the day that the merge is known.
-- Doubles hold these whole numbers exactly, and add up faster.
customer_changes as (

    select
        coalesce(owners.customer_id, changes.user_id) as customer_id,
        greatest(changes.move_date, coalesce(owners.from_date, {{ batch.start }}), {{ batch.start }}) as from_date,
        min(coalesce(owners.until_date, {{ batch.end }})) as merged_date,
        {%- for count in counts %}
        sum(cast(changes.{{ count }} as {{ braze_currents.type_double() }})) as {{ count }},
        {%- endfor %}
        min(changes.first_session_at) as first_session_at,
        max(changes.last_session_at) as last_session_at
    from profile_changes as changes
    left join {{ ref('int_braze_owners') }} as owners
        on changes.user_id = owners.user_id and owners.from_date < {{ batch.end }} and owners.until_date > {{ batch.start }}
    where {{ braze_currents.in_scope('coalesce(owners.customer_id, changes.user_id)') }}
    group by 1, 2

),

-- Running sums of the changes give the figures, which hold until the customer's next change.
activity as (

    select
        customer_id,
        from_date,
        least(coalesce(lead(from_date) over {{ by_date }}, merged_date), merged_date) as until_date,
        {%- for count in counts %}
        cast(sum({{ count }}) over {{ so_far }} as bigint) as {{ count }},
        {%- endfor %}
        min(first_session_at) over {{ so_far }} as first_session_at,
        max(last_session_at) over {{ so_far }} as last_session_at
    from customer_changes

),

traits as ({{ braze_currents.spans_in_batch(ref('int_braze_customer_traits'), 'customer_id', 'from_date') }}),

revenue as ({{ braze_currents.spans_in_batch(ref('int_braze_customer_revenue'), 'customer_id', 'from_date') }}),

consent as ({{ braze_currents.spans_in_batch(ref('int_braze_subscription_states'), 'user_id', 'known_date') }})

select
    days.day as snapshot_date,
    activity.customer_id,
    traits.external_user_id,
    traits.app_group_id,
    activity.first_session_at,
    activity.last_session_at,
    {{ braze_currents.days_between('cast(activity.last_session_at as date)', 'days.day') }} as days_since_last_session,
    activity.sessions_7d,
    activity.sessions_30d,
    activity.sessions_lifetime,
    cast(activity.session_micros_30d as {{ braze_currents.type_double() }}) / 1000000 / nullif(activity.timed_sessions_30d, 0) as avg_session_seconds_30d,
    coalesce(revenue.purchases_30d, 0) as purchases_30d,
    coalesce(revenue.purchases_lifetime, 0) as purchases_lifetime,
    {{ braze_currents.days_between('revenue.last_purchase_date', 'days.day') }} as days_since_last_purchase,
    coalesce(revenue.cancellations_30d, 0) as cancellations_30d,
    cast(case when revenue.customer_id is null then 0 else revenue.revenue_30d end as {{ braze_currents.type_decimal(38) }}) as revenue_30d,
    cast(case when revenue.customer_id is null then 0 else revenue.revenue_lifetime end as {{ braze_currents.type_decimal(38) }}) as revenue_lifetime,
    activity.messages_sent_7d,
    activity.messages_sent_30d,
    activity.opens_30d,
    activity.clicks_30d,
    activity.conversions_30d,
    activity.custom_events_30d,
    traits.country,
    traits.language,
    traits.timezone,
    traits.platform,
    consent.email_subscription_state,
    consent.push_subscription_state,
    consent.sms_subscription_state,
    consent.whatsapp_subscription_state
    {{- braze_currents.declared_columns('declared', 'days.day') }}
from activity
inner join days on activity.from_date <= days.day and activity.until_date > days.day
left join traits on activity.customer_id = traits.customer_id and days.day >= traits.from_date and days.day < traits.until_date
left join revenue on activity.customer_id = revenue.customer_id and days.day >= revenue.from_date and days.day < revenue.until_date
left join consent on activity.customer_id = consent.user_id and days.day >= consent.known_date and days.day < consent.until_date
left join {{ ref('int_braze_declared_features') }} as declared
    on activity.customer_id = declared.customer_id and days.day = declared.snapshot_date and {{ braze_currents.in_batch('declared.snapshot_date') }}
where not exists (
    select 1 from {{ ref('stg_braze_erased_profiles') }} as erased
    where erased.user_id = activity.customer_id
)
