models:
  - name: int_braze_events
    description: >
      One row per stored event (`event_type`, `event_id`), blanked if its profile is erased, with the rules that say
      what it is: a human open, a conversion, a purchase or a refund.
