{# A query for each profile that shares an address in a workspace with one that Braze's rules would keep. The ids in `left_out` take no part. #}
{% macro merge_candidates(left_out) %}
{%- set by_rules -%}
    (
        partition by app_group_id, address_number
        order by rule_number, last_session_at desc, last_updated_at desc nulls last, last_event_at desc, user_id
    )
{%- endset %}
with ruled as (

    select
        *,
        case when is_identified then 1 else 3 end + case when last_session_at is null then 1 else 0 end as rule_number
    from {{ ref('int_braze_email_profiles') }} as profiles
    -- Without a workspace, two profiles may be two people.
    where app_group_id is not null and not exists (select 1 from {{ left_out }} as gone where gone.user_id = profiles.user_id)

),

ranked as (

    select
        user_id,
        app_group_id,
        is_identified,
        first_value(user_id) over {{ by_rules }} as kept_user_id,
        first_value(rule_number) over {{ by_rules }} as kept_by_rule
    from ruled

)

select
    *,
    not is_identified or {{ braze_currents.setting('merge_identified_users') is true }} as would_merge
from ranked
where user_id <> kept_user_id
{% endmacro %}
