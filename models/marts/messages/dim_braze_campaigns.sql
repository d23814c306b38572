with summaries as (

    select
        labels.source_id,
        labels.source_type,
        labels.source_name,
        coalesce(labels.app_group_id, profiles.app_group_id) as app_group_id,
        labels.channel,
        max(labels.last_at) as seen_at,
        min(case when labels.channel is not null then labels.first_at end) as first_sent_at,
        max(case when labels.channel is not null then labels.last_at end) as last_sent_at
    from {{ ref('int_braze_campaign_labels') }} as labels
    left join {{ ref('int_braze_report_profiles') }} as profiles on labels.user_id = profiles.user_id
    where labels.source_id is not null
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

by_channel as (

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
    by_channel.source_id,
    max(by_channel.source_type) as source_type,
    names.source_name,
    max(by_channel.app_group_id) as app_group_id,
    {{ braze_currents.text_agg('by_channel.channel', "', '", 'by_channel.channel') }} as channels,
    min(by_channel.first_sent_at) as first_sent_at,
    max(by_channel.last_sent_at) as last_sent_at
from by_channel
left join names on by_channel.source_id = names.source_id and names.place = 1
group by by_channel.source_id, names.source_name
