models:
  - name: inputs
    description: One row for each file or sheet that was read.
    data_tests:
      - unique_key:
          arguments:
            columns: [file, sheet]
    columns:
      - name: input
        data_type: varchar
        description: The input that it belongs to, such as `students`.
      - name: file
        data_type: varchar
        description: Its path in the workspace.
      - name: sheet
        data_type: varchar
        description: The sheet, or `all` for a file that has none.
      - name: encoding
        data_type: varchar
        description: The text encoding, or the format if there is no text to decode.
      - name: sha256
        data_type: varchar
        description: The hash of the file.
      - name: rows_read
        data_type: bigint
        description: Rows of data.
      - name: rows_set_aside
        data_type: bigint
        description: >-
          Rows that are not data, such as titles, totals and notes, resits that do not count, and
          those of erased students.
      - name: set_aside_as
        data_type: varchar
        description: How many rows were set aside for each reason.
      - name: notes
        data_type: varchar
        description: Facts that were taken from the title or name of the file.
      - name: reused
        data_type: boolean
        description: True if the file is unchanged, and an earlier build's reading of it was used.
