models:
  - name: stg_braze_inputs
    description: >
      One row per distinct row of the user's five tables, as last read. A rate or historical merge that is removed stays
      here, marked. Any other row that is removed is deleted.
    columns:
      - name: row_key
        description: A hash of what the row says. Moving a row or editing its note does not change it.
      - name: input
        description: The table's name, such as `braze_exchange_rates`. The other tables' columns are null.
      - name: line
        description: The first line of a file or seed that holds the row. In any other relation, its number in sorted order.
      - name: added_build_id
        description: The build that first saw the row, or saw it come back.
      - name: removed_build_id
        description: The build that found the rate or merge gone. Null for a current row.
