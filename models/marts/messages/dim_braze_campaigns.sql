with summaries as (

    select
        source_id,
        source_type,
        source_name,
        app_group_id,
        case when is_message then channel end as channel,
        max(event_timestamp) as seen_at,
        min(case when is_message then event_timestamp end) as first_sent_at,
        max(case when is_message then event_timestamp end) as last_sent_at
    from {{ ref('int_braze_campaign_events') }}
    where source_id is not null
    group by 1, 2, 3, 4, 5

),

names as (

    select
        source_id,
        source_name,
        row_number() over (partition by source_id order by seen_at desc, source_name desc) as place
    from summaries
    where source_name is not null

),

channels as (

    select
        source_id,
        channel,
        max(source_type) as source_type,
        max(app_group_id) as app_group_id,
        min(first_sent_at) as first_sent_at,
        max(last_sent_at) as last_sent_at
    from summaries
    group by source_id, channel

)

select
    channels.source_id,
    max(channels.source_type) as source_type,
    names.source_name,
    max(channels.app_group_id) as app_group_id,
    {{ braze_currents.text_agg('channels.channel', "', '", 'channels.channel') }} as channels,
    min(channels.first_sent_at) as first_sent_at,
    max(channels.last_sent_at) as last_sent_at
from channels
left join names on channels.source_id = names.source_id and names.place = 1
group by channels.source_id, names.source_name
