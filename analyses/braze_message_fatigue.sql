-- How many customers get how many messages a week, by channel: where a frequency cap would bite.
select
    channel,
    messages_7d,
    count(*) as customers,
    min(min_hours_between) as shortest_gap_hours
from {{ ref('rpt_braze_message_frequency') }}
group by channel, messages_7d
order by channel, messages_7d
