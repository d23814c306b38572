with parts as (

    select 'variation' as part
    union all
    select 'step' as part
    union all
    select 'path' as part

),

-- Braze leaves names off some events, and renames do not reach old ones.
named as (

    select
        labels.source_id,
        parts.part,
        case parts.part when 'variation' then labels.variation_id when 'step' then labels.canvas_step_id else labels.path_id end as part_id,
        case parts.part
            when 'variation' then labels.variation_name when 'step' then labels.step_name else labels.path_name
        end as part_name,
        labels.last_at
    from {{ ref('int_braze_campaign_labels') }} as labels
    cross join parts

),

ranked as (

    select
        source_id,
        part,
        part_id,
        part_name,
        row_number() over (partition by source_id, part, part_id order by max(last_at) desc, part_name desc) as place
    from named
    where part_name not in ('', '[REDACTED]')
    group by source_id, part, part_id, part_name

)

select
    source_id,
    part,
    part_id,
    part_name
from ranked
where place = 1
