with emails as (

    select
        {{ braze_currents.monday_of('send_date') }} as send_week,
        app_group_id,
        customer_id,
        lower(trim({{ braze_currents.list_item(braze_currents.split('email_address', "'@'"), 2) }})) as domain,
        delivered_at,
        bounced_at,
        marked_spam_at
    from {{ ref('int_braze_messages') }}
    where channel = 'email'

),

-- A rare domain can name a person.
common_domains as (

    select
        coalesce(app_group_id, '') as workspace,
        domain
    from emails
    where domain <> ''
    group by 1, 2
    having count(distinct customer_id) >= 50

),

counted as (

    select
        emails.send_week,
        emails.app_group_id,
        coalesce(common_domains.domain, '(other)') as recipient_domain,
        count(*) as sends,
        count(emails.delivered_at) as delivered,
        count(emails.bounced_at) as bounces,
        count(emails.marked_spam_at) as spam_reports
    from emails
    left join common_domains on coalesce(emails.app_group_id, '') = common_domains.workspace and emails.domain = common_domains.domain
    group by 1, 2, 3

)

select
    *,
    {{ braze_currents.share('bounces', 'sends') }} as bounce_rate,
    {{ braze_currents.share('spam_reports', 'sends') }} as spam_rate
from counted
