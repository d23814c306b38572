{#
    A query for each profile that shares an email address in a workspace with one that Braze's rules would keep.
    `gone` names a table of the `user_id`s that take no part. It reads the store alone, because the candidates that
    are applied have to be known before merges are resolved. The address never leaves this query.
#}
{% macro merge_candidates(gone) %}
with own_events as (

    select
        *,
        -- An open or a bounce carries the address that the message went to, which may be an old one.
        event_type in ('users.profile.Update', 'users.messages.email.Send') as has_current_address
    from {{ ref('stg_braze_event_store') }}
    where
        outcome = 'stored'
        and event_type <> 'users.UserOrphan'
        and event_timestamp <= (select build.as_of from ({{ braze_currents.last_build_row() }}) as build)

),

addresses as (

    select
        user_id,
        lower(trim(email_address)) as address
    from own_events
    where trim(email_address) <> '' and not exists (select 1 from {{ gone }} as gone where gone.user_id = own_events.user_id)
    qualify row_number() over (
        partition by user_id order by has_current_address desc, event_timestamp desc, time_ms desc nulls last, event_id desc
    ) = 1

),

shared as (

    select * from addresses
    qualify count(*) over (partition by address) > 1

),

profiles as (

    select
        shared.user_id,
        shared.address,
        max_by(app_group_id, case when app_group_id is not null then event_timestamp end) as app_group_id,
        count(external_user_id) > 0 as is_identified,
        max(case when event_type in ('users.behaviors.app.SessionStart', 'users.behaviors.app.FirstSession') then event_timestamp end) as last_session_at,
        max(case when event_type = 'users.profile.Update' then event_timestamp end) as last_updated_at,
        max(event_timestamp) as last_event_at
    from own_events
    inner join shared on own_events.user_id = shared.user_id
    group by shared.user_id, shared.address

),

-- Without a workspace, two profiles may be two people.
ruled as (

    select
        *,
        case when is_identified then 1 else 3 end + case when last_session_at is null then 1 else 0 end as rule_number
    from profiles
    where app_group_id is not null

),

ranked as (

    select
        user_id,
        app_group_id,
        is_identified,
        first_value(user_id) over by_rules as kept_user_id,
        first_value(rule_number) over by_rules as kept_by_rule
    from ruled
    window by_rules as (
        partition by app_group_id, address
        order by rule_number, last_session_at desc, last_updated_at desc nulls last, last_event_at desc, user_id
    )

)

select
    user_id,
    kept_user_id,
    app_group_id,
    kept_by_rule,
    case kept_by_rule
        when 1 then 'identified, latest session'
        when 2 then 'identified, last updated'
        when 3 then 'anonymous, latest session'
        else 'anonymous, last updated'
    end as kept_because,
    is_identified,
    not is_identified or {{ braze_currents.setting('merge_identified_users') is true }} as would_merge
from ranked
where user_id <> kept_user_id
{% endmacro %}


{# The table of applied candidates, or none. Its rows still count once the opt-in is off and its model is disabled. #}
{% macro applied_merges() %}
    {% if braze_currents.setting('apply_merge_candidates') is true %}
        {{ return(ref('int_braze_applied_merges')) }}
    {% endif %}
    {{ return(load_cached_relation(this.incorporate(path={'identifier': 'int_braze_applied_merges'})) if execute else none) }}
{% endmacro %}
