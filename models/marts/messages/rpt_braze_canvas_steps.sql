with reasons as (

    select
        source_id,
        step_id,
        exit_reason,
        count(*) as reached,
        count(case when has_gone_on then 1 end) as went_on,
        count(exit_reason) as exited,
        row_number() over (partition by source_id, step_id order by count(exit_reason) desc, exit_reason asc) as place,
        exit_reason || ': ' || cast(count(*) as {{ dbt.type_string() }}) as reason_count
    from {{ ref('int_braze_step_visits') }}
    group by source_id, step_id, exit_reason

)

select
    reasons.source_id,
    campaigns.source_name,
    campaigns.app_group_id,
    reasons.step_id,
    names.part_name as step_name,
    cast(sum(reasons.reached) as bigint) as reached,
    cast(sum(reasons.went_on) as bigint) as went_on,
    cast(sum(reasons.exited) as bigint) as exited,
    max(case when reasons.place = 1 then reasons.exit_reason end) as exit_reason,
    {{ braze_currents.text_agg('reasons.reason_count', "', '", 'reasons.place') }} as exit_reasons
from reasons
inner join {{ ref('dim_braze_campaigns') }} as campaigns on reasons.source_id = campaigns.source_id
left join {{ ref('int_braze_campaign_names') }} as names
    on reasons.source_id = names.source_id and reasons.step_id = names.part_id and names.part = 'step'
group by reasons.source_id, campaigns.source_name, campaigns.app_group_id, reasons.step_id, names.part_name
