models:
  - name: int_braze_subscription_changes
    description: One row per change of a global or group subscription state.
    columns:
      - {name: subscription_group_id, description: "Null for the channel's global state."}
      - {name: time_order, description: "Text that sorts by the change's time."}

  - name: int_braze_subscription_states
    description: One row per profile and day on which a change of its became known (`user_id`, `known_date`), with its four states then.
    columns:
      - {name: sms_subscription_state, description: "`subscribed` while any of its SMS groups is, else `unsubscribed`. The same goes for WhatsApp."}
